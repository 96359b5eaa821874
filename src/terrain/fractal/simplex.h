/* Ken Perlin's simplex noise for a run of samples, shared by the plain and the warped kernel.
 *
 * It goes in short loops, with arithmetic in place of choices, because the processor overlaps
 * those far better than one long loop. Stateless.
 */
#pragma once

#include "terrain/fractal/lattice.h"

enum { SIMPLEX_RUN = 128 };

#define SIMPLEX_UNSKEW 0.21132486540518713 /* (3 - √3) / 6 */

/* For each sample, the bits of its triangle's corners and its offsets in its skewed cell. */
struct simplex_spots {
    uint32_t first[SIMPLEX_RUN], middle[SIMPLEX_RUN], last[SIMPLEX_RUN];
    float u[SIMPLEX_RUN], v[SIMPLEX_RUN];
};

/* From the keys of the cell's first corner. The triangle is the half of it that holds the sample.
 */
SIMD_INLINE void simplex_place(struct simplex_spots *restrict spots, int i, uint32_t column,
                               uint32_t row, float u, float v) {
    uint32_t next_column = column + LATTICE_COLUMN_STEP, next_row = row + LATTICE_ROW_STEP;
    spots->first[i] = random_point(column, row);
    spots->middle[i] = random_point(u >= v ? next_column : column, u >= v ? row : next_row);
    spots->last[i] = random_point(next_column, next_row);
    spots->u[i] = u;
    spots->v[i] = v;
}

/* `room` is a half, less the square of the distance from the corner. */
SIMD_INLINE float simplex_corner(uint32_t bits, float room, float x, float y) {
    struct gradient gradient = lattice_gradient(bits);
    room = MAX(room, 0.0F);
    room *= room;
    return room * room * (gradient.x * x + gradient.y * y);
}

/* Sums the three corners. */
SIMD_INLINE float simplex_noise(const struct simplex_spots *restrict spots, int i) {
    const float unskew = (float)SIMPLEX_UNSKEW;
    float u = spots->u[i], v = spots->v[i], along = u + v;
    float x = u - along * unskew, y = v - along * unskew;
    float side = copysignf(0.5F, u - v), room = 0.5F - x * x - y * y;
    /* Each corner is √⅔ from the others, so the room that it leaves follows from the first's. */
    float third = along * (1 / 3.0F), beyond = room + third - 2 / 3.0F;
    return simplex_corner(spots->first[i], room, x, y) +
           simplex_corner(spots->middle[i], beyond + fabsf(u - v), x + (unskew - 0.5F) - side,
                          y + (unskew - 0.5F) + side) +
           simplex_corner(spots->last[i], beyond + third, x + (2 * unskew - 1),
                          y + (2 * unskew - 1));
}

SIMD_INLINE void simplex_add(const struct simplex_spots *restrict spots, int count, float amplitude,
                             bool folded, float *restrict sums) {
    if (folded)
        for (int i = 0; i < count; i++)
            sums[i] += amplitude * fabsf(simplex_noise(spots, i));
    else
        for (int i = 0; i < count; i++)
            sums[i] += amplitude * simplex_noise(spots, i);
}
