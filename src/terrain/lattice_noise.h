/* Smooth noise through random values on a lattice, which can repeat from west to east as a planet
 * does. Stateless. */
#pragma once

#include "base/spline.h"

struct lattice_noise {
    uint64_t seed;
    double cell;    /* in the window's unit */
    int64_t period; /* cells, and a power of two; or 0 */
};

/* From -1 to 1. It leaves the scratch as it was. */
void lattice_noise_fill(const struct lattice_noise *noise, const struct window *window,
                        struct scratch *scratch, float *samples);

/* Several octaves of it, each in cells of half the last's. Those that are too fine for the spacing
 * are left out, so a sample is near the mean of those that it covers. */
struct patches {
    uint64_t seed;
    double extent;            /* metres after which it repeats */
    double largest, smallest; /* about the cells, in metres */
    double gain;
};

/* All the octaves together have a standard deviation of about 1. Returns that of those that are
 * left out. */
float patches_fill(const struct patches *patches, const struct window *window,
                   struct scratch *scratch, float *samples);
