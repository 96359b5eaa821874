/* The slope layer, by Berthold Horn's differences over 3×3 samples, as GIS tools take it.
 * Stateless. */
#pragma once

#include "base/simd.h"
#include "terrain/algorithm.h"

/* Degrees for a row of samples. `elevations` has rows of `stride`, and one more sample all round.
 */
typedef void slope_row_kernel(const float *elevations, ptrdiff_t stride, int count, float spacing,
                              float *slopes);
SIMD_DECLARE(slope_row);

layer_rule slope_rule;
