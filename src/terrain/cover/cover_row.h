/* The cover of one row of samples. A row borrows its arrays. */
#pragma once

#include "base/field.h"
#include "base/simd.h"

struct cover_row {
    int count;
    ptrdiff_t stride; /* of the elevations, which have a sample more all round */
    const float *elevation, *moisture, *water, *roughness, *shelter, *floors, *drift;
    const float *broad, *ragged;       /* noises with a deviation of 1 */
    float broad_hidden, ragged_hidden; /* how much of that is too fine to show */
    float per_metre;                   /* turns a rise from sample to sample into a slope */
    float summer;                      /* °C by the sea */
    float poleward;                    /* 1 if the pole is to the north, and -1 if to the south */
    float curving;                     /* the shelter of a hollow between samples */
    float flat; /* 1 if the elevations are the surface of the water, else 0 */
    float *shares[COVERS];
};

typedef void cover_row_kernel(const struct cover_row *row);
SIMD_DECLARE(cover_row);
