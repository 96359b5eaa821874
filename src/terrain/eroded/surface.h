/* Land and sea floor as one surface, from about -1 to 1. Stateless. */
#pragma once

#include <stddef.h>

#include "base/simd.h"

/* The floor falls gently across a shelf, to where SHORE is -`shelf`, and then steeply. */
typedef void level_surface_kernel(float shelf, const float *shore, const float *height,
                                  size_t count, float *surface);
SIMD_DECLARE(level_surface);
