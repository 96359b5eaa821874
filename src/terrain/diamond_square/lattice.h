/* Diamond-square with no stored map, after Daniel Lubarov: any pair of integers has a height.
 *
 * Level 0 is a lattice of random heights, and each level halves the spacing. At a level, a point
 * whose coordinates are both even belongs to the level above. One with both odd is the diamond
 * step's, and its parents lie diagonally. The rest are the square step's, with parents along the
 * axes. A new point is its parents' mean plus a random displacement.
 *
 * The plain mean of four parents leaves creases along the grid. So the mean is corrected by the
 * ring of eight around them, which makes it cubic: the Neville filter of Kovačević and Sweldens.
 *
 * Found point by point, that costs exponential time. Refining a whole window a level at a time is
 * linear, and gives the same bits. Stateless.
 */
#pragma once

#include "base/spline.h"
#include "terrain/random.h"

enum { DIAMOND_LEVELS_MAX = 48 };

struct diamond_plan {
    uint64_t seed;
    int last_level;
    /* The displacements of each level's two steps. Level 0 has only the second. */
    float diamond[DIAMOND_LEVELS_MAX], square[DIAMOND_LEVELS_MAX];
};

static inline uint32_t diamond_line_key(uint64_t seed, int level, int axis, int64_t line) {
    return (uint32_t)random_branch(random_branch(seed, 2 * level + axis), line);
}

/* From the sums of the four parents and of the eight in the ring. */
SIMD_INLINE float diamond_mean(float parents, float ring) {
    return parents / 4 + (parents / 4 - ring / 8) / 4;
}

/* The heights of at least the wanted points of the last level, in the scratch. */
typedef struct grid diamond_refine_kernel(const struct diamond_plan *plan, struct cells wanted,
                                          struct scratch *scratch);
SIMD_DECLARE(diamond_refine);
