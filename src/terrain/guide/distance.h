/* Distances on a grid, for drawing shapes and their surroundings. Stateless. */
#pragma once

#include "base/cells.h"
#include "base/simd.h"
#include "terrain/eroded/spot.h"

/* Lowers the squared distance from the middle of each cell to that from a segment, where it is
 * within `reach`. `squares` is laid out as `cells`. */
typedef void distance_to_segment_kernel(struct spot from, struct spot to, double reach,
                                        struct cells cells, float *squares);
SIMD_DECLARE(distance_to_segment);

enum { STAMP_REACH = 14, STAMP_SIDE = 2 * STAMP_REACH + 1 };

/* Lowers the values around one cell to `level` plus a stamp's. */
typedef void stamp_down_kernel(const float *stamp, float level, struct cells cells, int32_t cell,
                               float *values);
SIMD_DECLARE(stamp_down);

/* The cells within some reach of a segment's box. */
static inline struct cells cells_near(struct spot from, struct spot to, double reach) {
    double x = floor(MIN(from.x, to.x) - reach), y = floor(MIN(from.y, to.y) - reach);
    return (struct cells){(int64_t)x, (int64_t)y, (int)(MAX(from.x, to.x) + reach - x) + 1,
                          (int)(MAX(from.y, to.y) + reach - y) + 1};
}
