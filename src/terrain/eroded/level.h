/* One level of the drainage pyramid, which gives erosion and rivers to an endless world.
 *
 * Each level has cells half the size of the last, and is a fixed number of 3×3 passes away from it.
 * So any part of any level can be made alone, from a slightly larger part of its parent.
 *
 * THE INVARIANT, which the root sets up and every step keeps:
 *
 *     Every land cell has a way down to a neighbour that is no higher and drains no less.
 *     The only cells with no way down are the sea's.
 *
 * The sea takes any river, though its own AREA is 0. While a level is being made, a land cell's way
 * may be WAY_UNDECIDED. Then:
 *
 *     A decided way obeys the rule above, and leads to a cell that is decided too.
 *     An undecided cell has a neighbour that is lower, once the hillsides have grown.
 *
 * Until a step gives the level heights, the invariant rests in the parent's.
 *
 * A level borrows its arrays, from the scratch or from a memo.
 */
#pragma once

#include "base/spline.h"

/* Ways 0 to 7 run clockwise from east. */
enum { WAY_NONE = 8, WAY_UNDECIDED = -1 };

static const int way_x[] = {1, 1, 0, -1, -1, -1, 0, 1, 0};
static const int way_y[] = {0, 1, 1, 1, 0, -1, -1, -1, 0};

/* The way for a step of -1, 0 or 1 on each axis. */
SIMD_INLINE int32_t way_of(int32_t x, int32_t y) {
    int32_t along_row = 2 - 2 * x + (x == 0) * 6;
    return y == 0 ? along_row : 4 - 2 * y - x * y;
}

#define DIAGONAL 1.41421356F

/* For kernels: each way, its offset in an array whose rows are `width` long, and 1 over its length.
 */
#define EACH_WAY(VISIT)                                                                            \
    VISIT(0, 1, 1.0F)                                                                              \
    VISIT(1, width + 1, 1 / DIAGONAL)                                                              \
    VISIT(2, width, 1.0F)                                                                          \
    VISIT(3, width - 1, 1 / DIAGONAL)                                                              \
    VISIT(4, -1, 1.0F)                                                                             \
    VISIT(5, -width - 1, 1 / DIAGONAL)                                                             \
    VISIT(6, -width, 1.0F)                                                                         \
    VISIT(7, -width + 1, 1 / DIAGONAL)

enum level_array {
    HEIGHT,    /* of land, as a share of max_elevation; 0 at sea */
    SHORE,     /* above 0 exactly on land. It shapes the coast and the sea floor. */
    STEEPNESS, /* a stream's slope times the square root of its catchment */
    AREA,      /* the cells that drain through this one; 0 at sea */
    NODE_X,    /* where in the cell its stream runs, from 0 to 1 */
    NODE_Y,
    BANK,    /* cells to the edge of the nearest wide river; below 0 in the water */
    SHELTER, /* above 0 in valleys and below on ridges, summed over every level so far */
    WAY,     /* the only one that holds integers */
    LEVEL_ARRAYS,
};

struct level {
    struct cells cells;
    float *arrays[LEVEL_ARRAYS];
};

static inline int32_t *level_ways(const struct level *level) {
    return (int32_t *)(void *)level->arrays[WAY];
}

static inline bool level_holds(const struct level *level, struct cells cells) {
    return cells_count(cells_shared(level->cells, cells)) == cells_count(cells);
}

struct level level_in_scratch(struct cells cells, struct scratch *scratch);

/* A level whose arrays follow one another in a block of memory. */
struct level level_in_memory(struct cells cells, float *memory);

/* Copies some cells that both levels hold. */
void level_copy(const struct level *from, struct cells cells, const struct level *to);

/* A cell that drains this many is a river: its children keep its course and its heights. Every
 * other cell is hillside, and is within two steps of a river or the sea. */
#define RIVER_AREA 3.0F

/* A node that no river has placed lies at most this far from the middle of its cell. */
#define NODE_SPREAD 0.44F

/* BANK says nothing beyond this many cells from the water. */
#define BANK_REACH 3.0F
