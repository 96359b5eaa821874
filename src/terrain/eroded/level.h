/* One level of the drainage pyramid, which gives erosion and rivers to an endless world.
 *
 * Each level has cells half the size of the last, and is a fixed number of 3×3 passes away from it.
 * So any part of any level can be made alone, from a slightly larger part of its parent.
 *
 * THE INVARIANT, which the root sets up and every step keeps:
 *
 *     Every land cell has a way down to a neighbour that is no higher and drains no less.
 *     The only cells with no way down are the still water of the sea and of lakes.
 *     Each of those bodies is in one piece, and a river runs out of each lake.
 *
 * Heights are the surface's, so a river's bed is no part of the pyramid. Still water takes any
 * river, though its own AREA is 0. While a level is being made, a land cell's way may be
 * WAY_UNDECIDED. Then:
 *
 *     A decided way obeys the rule above. A river's leads to a cell that is decided too.
 *     An undecided cell has a neighbour that is lower, once the hillsides have grown.
 *
 * Until a step gives the level heights, the invariant rests in the parent's.
 *
 * A level borrows its arrays, from the scratch or from a memo.
 */
#pragma once

#include "base/spline.h"
#include "base/util.h"
#include "terrain/eroded/landscape.h"

/* Ways 0 to 7 run clockwise from east. */
enum { WAY_NONE = 8, WAY_UNDECIDED = -1 };

static const int way_x[] = {1, 1, 0, -1, -1, -1, 0, 1, 0};
static const int way_y[] = {0, 1, 1, 1, 0, -1, -1, -1, 0};

/* The way for a step of -1, 0 or 1 on each axis. */
SIMD_INLINE int32_t way_of(int32_t x, int32_t y) {
    int32_t along_row = 2 - 2 * x + (x == 0) * 6;
    return y == 0 ? along_row : 4 - 2 * y - x * y;
}

/* The blend of the four nearest parents, by 9, 3, 3 and 1. */
SIMD_INLINE float level_blend(float own, float across, float down, float corner) {
    return own + (3 * ((across - own) + (down - own)) + (corner - own)) * (1 / 16.0F);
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
    HEIGHT,    /* of land or inland water, as a share of max_elevation; 0 at sea */
    SHORE,     /* above 0 exactly off the sea. It shapes the coast and the sea floor. */
    STEEPNESS, /* multiplies the landscape's relief, by the slope and the length of its hillsides */
    AREA,      /* the cells that drain through this one; 0 in still water */
    RUNOFF,    /* the water that this cell sheds, which is 1 in a wet climate */
    DISCHARGE, /* the same, summed over its catchment */
    NODE_X,    /* where in the cell its stream runs, from 0 to 1 */
    NODE_Y,
    BANK,    /* cells to the edge of the nearest wide river; below 0 in the water */
    PLAIN,   /* and of the nearest floodplain */
    LAKE,    /* and of the nearest lake; above 0 exactly off it */
    VALLEY,  /* the height of the nearest river, in its floodplain */
    SHELTER, /* above 0 in valleys and below on ridges, summed over every level so far */
    ACROSS,  /* metres across the grain of the rock; 0 in cells too small for folds */
    SAND,    /* from 0 to 1, where dunes are full-grown */
    BARS,    /* from 0 to 1, on the sand and gravel beside a river */
    CEILING, /* that summits stay under; it holds nothing unless the erosion has_ceilings */
    KIND,    /* integers, as in landscape.h */
    WAY,     /* integers */
    MEAN,    /* if the erosion has_means: what all a root cell's descendants are to come to */
    LIFT,    /* and what its hillsides gain for that */
    TALLY,   /* a truer AREA, which is made only on request */
    LEVEL_ARRAYS,
    KEPT_ARRAYS = MEAN, /* of any level */
    ROOT_ARRAYS = TALLY,
};

/* What is finished in a level, as bits. */
enum detail {
    DETAIL_GROUND = 0,      /* its heights and its water */
    DETAIL_PARENT = 1 << 0, /* all that a finer level reads */
    DETAIL_FLOW = 1 << 1,   /* the rivers' TALLY */
};

struct level {
    struct cells cells;
    float *arrays[LEVEL_ARRAYS];
};

/* A whole square's land from the sea upstream. It borrows its cells. */
struct drainage {
    const int32_t *order;
    size_t count;
};

static inline int32_t *level_ways(const struct level *level) {
    return (int32_t *)(void *)level->arrays[WAY];
}

static inline int32_t *level_kinds(const struct level *level) {
    return (int32_t *)(void *)level->arrays[KIND];
}

static inline enum landscape level_landscape(const struct level *level, ptrdiff_t at) {
    return (enum landscape)(level_kinds(level)[at] & KIND_LANDSCAPE);
}

static inline ptrdiff_t level_beside(const struct level *level, ptrdiff_t at, int way) {
    return at + way_y[way] * level->cells.width + way_x[way];
}

/* The same in a whole square, whose east side meets its west. Beyond the top or the bottom, it is
 * the cell itself. */
static inline int32_t level_around(const struct level *level, int32_t at, int way) {
    int32_t width = level->cells.width, x = at % width + way_x[way], y = at / width + way_y[way];
    x += x < 0 ? width : x == width ? -width : 0;
    return y < 0 || y == level->cells.height ? at : y * width + x;
}

/* The cell that one drains to there, or itself. */
static inline int32_t level_next(const struct level *level, int32_t at) {
    return level_around(level, at, level_ways(level)[at]);
}

static inline void level_make_still(const struct level *level, ptrdiff_t at) {
    level->arrays[AREA][at] = level->arrays[DISCHARGE][at] = 0;
    level_ways(level)[at] = WAY_NONE;
}

static inline bool level_holds(const struct level *level, struct cells cells) {
    return cells_hold(level->cells, cells);
}

struct level level_in_scratch(struct cells cells, struct scratch *scratch);

/* A level whose first `arrays` follow one another in a block of memory. */
struct level level_in_memory(struct cells cells, size_t arrays, float *memory);

/* Smooths an array over about `reach` cells to each side. */
void level_blur(struct cells cells, int reach, struct scratch *scratch, float *values);

/* Copies the first `arrays` of some cells that both levels hold. */
void level_copy(const struct level *from, struct cells cells, size_t arrays,
                const struct level *to);

/* A cell that drains this many is a river: its children keep its course and its heights. Every
 * other cell is hillside, and is within two steps of a river or still water. */
#define RIVER_AREA 3.0F

/* A node that no river has placed lies at most this far from the middle of its cell. */
#define NODE_SPREAD 0.44F

/* RUNOFF goes no higher. */
#define RUNOFF_MAX 1.5F

/* BANK and PLAIN say nothing beyond this many cells from their edge, and nor does LAKE. */
#define BANK_REACH 3.0F
#define LAKE_REACH 1.5F

/* A few steps of float32, relative to the height: the least rise that stays a rise. */
#define GRAIN 0x1p-21F

/* Keeps a rise or a divisor above 0. */
#define TINY 1e-12F

/* A CEILING that nothing reaches. */
#define NO_CEILING 3.0F
