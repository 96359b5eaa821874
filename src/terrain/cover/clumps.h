/* Things that stand apart on the ground, such as trees: at most one in each cell of a lattice, and
 * never over more than two cells each way. Plain values that borrow their arrays. */
#pragma once

#include "base/scratch.h"
#include "base/simd.h"
#include "base/window.h"

struct clumps {
    uint64_t seed;
    double cell; /* metres */
    float shown; /* from 1, down to 0 where the spacing is too coarse to tell them apart */
    int count;
    const uint32_t *keys[2]; /* for each column, of the cells to its west and east */
    const float *across;     /* and how far it is from the western one's middle */
};

/* For a window's columns. `extent` is the distance after which they repeat. */
struct clumps clumps_open(uint64_t seed, double size, double extent, const struct window *window,
                          struct scratch *scratch);

struct clump_row {
    const float *density; /* from 0 to 1 */
    float *heights;       /* from 0 to 1; 0 between them */
    float *shades;        /* from -1 to 1, and the same all over each */
};

/* For a row that is `y` metres south. */
typedef void clumps_row_kernel(const struct clumps *clumps, double y, const struct clump_row *row);
SIMD_DECLARE(clumps_row);
