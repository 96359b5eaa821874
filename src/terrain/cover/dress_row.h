/* The colours and the standing heights of one row of samples. A row borrows its arrays. */
#pragma once

#include "base/field.h"
#include "terrain/cover/clumps.h"

enum { TREES, SAPLINGS, BUSHES, STONES, TUFTS, CLUMP_KINDS };

struct dress_row {
    int count;
    ptrdiff_t stride; /* of the elevations and the water, which have a sample more all round */
    const float *shares[COVERS], *elevation, *moisture, *water, *rivers;
    const float *hue, *mottle, *crags; /* noises with a deviation of 1 */
    float spacing, summer;
    double y;
    float west, south,
        radius; /* metres from a clearing's middle to the first sample, and its size */
    struct clumps clumps[CLUMP_KINDS];
    float *densities[CLUMP_KINDS], *heights[CLUMP_KINDS], *shades[CLUMP_KINDS]; /* to work in */
    uint32_t *colours;
    float *standing;
};

typedef void dress_row_kernel(const struct dress_row *row);
SIMD_DECLARE(dress_row);
