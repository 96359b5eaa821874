/* A mesh of few triangles through some of a block's samples, that passes within some height of all
 * the rest: Michael Garland and Paul Heckbert's greedy insertion. Stateless.
 *
 * The vertices on each side are chosen from that side's samples alone, so blocks that share a side
 * share them.
 */
#pragma once

#include <stdint.h>

#include "base/scratch.h"

struct tin_ground {
    const float *heights; /* borrowed */
    ptrdiff_t stride;
    int width, height; /* at least 2 */
    float max_error;
};

struct tin_point {
    int16_t column, row;
};

/* In the scratch. Each three corners are a triangle, anticlockwise on the map. */
struct tin {
    struct tin_point *points;
    int32_t *corners;
    int point_count, corner_count;
};

struct tin tin_build(const struct tin_ground *ground, struct scratch *scratch);
