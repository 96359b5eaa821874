/* Ken Perlin's simplex noise for a run of samples, shared by the plain and the warped kernel.
 *
 * It goes in short loops, with arithmetic in place of choices, because the processor overlaps
 * those far better than one long loop. Stateless.
 */
#pragma once

#include "terrain/fractal/lattice.h"

enum { SIMPLEX_RUN = 128 };

/* For each sample, the keys of its skewed cell's first corner and its offsets in that cell. */
struct simplex_spots {
    uint32_t column_key[SIMPLEX_RUN], row_key[SIMPLEX_RUN];
    float u[SIMPLEX_RUN], v[SIMPLEX_RUN];
};

SIMD_INLINE float simplex_corner(uint32_t bits, float x, float y) {
    struct gradient gradient = lattice_gradient(bits);
    float reach = 0.5F - x * x - y * y;
    reach += fabsf(reach); /* doubled, or 0 if it was negative */
    reach *= reach;
    return reach * reach * (gradient.x * x + gradient.y * y);
}

/* Sums the three corners of the triangle, one half of the cell, that holds each sample. */
SIMD_INLINE void simplex_noise(const struct simplex_spots *restrict spots, int count,
                               float *restrict noise) {
    uint32_t first[SIMPLEX_RUN], middle[SIMPLEX_RUN], last[SIMPLEX_RUN];
    for (int i = 0; i < count; i++) {
        uint32_t column = spots->column_key[i], row = spots->row_key[i];
        uint32_t next_column = column + LATTICE_COLUMN_STEP, next_row = row + LATTICE_ROW_STEP;
        bool east = spots->u[i] >= spots->v[i];
        first[i] = random_point(column, row);
        middle[i] = random_point(east ? next_column : column, east ? row : next_row);
        last[i] = random_point(next_column, next_row);
    }
    const float unskew = 0.21132487F; /* (3 - √3) / 6 */
    for (int i = 0; i < count; i++) {
        float u = spots->u[i], v = spots->v[i];
        float x = u - (u + v) * unskew, y = v - (u + v) * unskew;
        float side = copysignf(0.5F, u - v);
        noise[i] =
            simplex_corner(first[i], x, y) +
            simplex_corner(middle[i], x + (unskew - 0.5F) - side, y + (unskew - 0.5F) + side) +
            simplex_corner(last[i], x + (2 * unskew - 1), y + (2 * unskew - 1));
    }
}
