/* Land and water blocks, each split in four again and again, after Daniel Lubarov.
 *
 * A block is one number: above 0 for land, below for water, and larger the farther from the coast.
 * A child is land with a probability that is the weighted share of land among its parent and the
 * three neighbours nearest to it. Its height is the blend of theirs, roughened, and kept on its own
 * side of 0. Stateless.
 */
#pragma once

#include "base/spline.h"

struct block_rules {
    uint64_t seed;
    int last_level;
    float land;                 /* the share of the first blocks */
    float parent, side, corner; /* weights that sum to 1, with the side counted twice */
};

/* How much each level's roughening is of the last one's. */
#define BLOCK_ROUGHNESS 0.56F
#define BLOCK_FIRST_ROUGHENING 0.36F

/* At least the wanted blocks of the last level, in the scratch. */
typedef struct grid blocks_split_kernel(const struct block_rules *rules, struct cells wanted,
                                        struct scratch *scratch);
SIMD_DECLARE(blocks_split);
