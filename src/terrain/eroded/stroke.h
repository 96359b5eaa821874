/* Draws thick lines as the distance to their edge. Stateless. */
#pragma once

#include "base/simd.h"
#include "terrain/eroded/spot.h"

/* An array of distances, in samples, which it borrows. */
struct distances {
    float *samples;
    int width, height;
    float reach; /* none is higher */
};

enum { STROKE_PIECES = 4 };

/* Straight pieces from spot to spot, in samples from the array's first. */
struct stroke {
    struct spot spots[STROKE_PIECES + 1];
    float radii[STROKE_PIECES];
};

/* Lowers each distance to the stroke's. Only differences of position count, so a stroke comes out
 * the same in any array. */
typedef void stroke_draw_kernel(const struct stroke *stroke, const struct distances *distances);
SIMD_DECLARE(stroke_draw);
