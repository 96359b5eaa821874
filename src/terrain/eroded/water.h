/* The depth and the edges of rivers and lakes, at a ground's samples. Stateless; what it returns is
 * in the scratch. */
#pragma once

#include "terrain/eroded/ground.h"

/* What the ground's level says at each sample. */
struct waters {
    const struct ground_reading *ground;
    const float *bank, *lake; /* smooth */
    const float *discharge;   /* the most in its cells */
};

static inline struct waters waters_of(const struct ground_reading *ground) {
    return (struct waters){ground, ground_smooth(ground, BANK), ground_smooth(ground, LAKE),
                           ground_highest(ground, DISCHARGE)};
}

/* Metres, and 0 on dry land and at sea. A river that is narrower than a sample has the samples that
 * it runs through, and its depth is spread across them. */
typedef const float *water_depths_kernel(const struct waters *waters);
SIMD_DECLARE(water_depths);

/* As LAYER_RIVERS, for the lakes and the wide rivers. */
typedef const float *water_edges_kernel(const struct waters *waters);
SIMD_DECLARE(water_edges);

/* As LAYER_LAKES. */
typedef const float *water_lakes_kernel(const struct ground_reading *ground);
SIMD_DECLARE(water_lakes);
