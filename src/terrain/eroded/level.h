/* One level of the drainage pyramid, which gives erosion and rivers to an endless world.
 *
 * Each level has cells half the size of the last, and is a fixed number of 3×3 steps away from it.
 * So any part of any level can be made alone, from a slightly larger part of its parent.
 *
 * THE INVARIANT, which the root sets up and every step keeps:
 *
 *     Every land cell has a way down to a neighbour that is no higher and drains no less.
 *     The only cells with no way down are the sea's.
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
#define EACH_WAY(STEP)                                                                             \
    STEP(0, 1, 1.0F)                                                                               \
    STEP(1, width + 1, 1 / DIAGONAL)                                                               \
    STEP(2, width, 1.0F)                                                                           \
    STEP(3, width - 1, 1 / DIAGONAL)                                                               \
    STEP(4, -1, 1.0F)                                                                              \
    STEP(5, -width - 1, 1 / DIAGONAL)                                                              \
    STEP(6, -width, 1.0F)                                                                          \
    STEP(7, -width + 1, 1 / DIAGONAL)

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

struct level level_in_scratch(struct cells cells, struct scratch *scratch);

/* A level whose arrays follow one another in a block of memory. */
struct level level_in_memory(struct cells cells, float *memory);

/* Copies some cells that both levels hold. */
void level_copy(const struct level *from, struct cells cells, const struct level *to);

/* A cell that drains this many is a river: its children keep its course and its heights. Every
 * other cell is hillside, and is within two steps of a river or the sea. */
#define RIVER_AREA 3.0F

/* BANK says nothing beyond this many cells from the water. */
#define BANK_REACH 3.0F

/* How one world erodes. A plain value with no padding, so that it can go in a key. */
struct erosion {
    uint64_t seed;
    double root_cell;   /* metres */
    double hillslope;   /* metres: slopes stop growing steeper in catchments shorter than this */
    double ruggedness;  /* steepness for each unit of height, on low ground */
    double steepest;    /* and what it tends to on high ground */
    double carving;     /* how deep new gullies cut; 1 is the usual amount */
    double shore_noise; /* at the first level below the root */
    double river_width; /* a river's half-width over the square root of its catchment */
};

/* `steepest` at some depth. It is more where cells are many hillsides long, or ranges would be
 * level plateaus with every valley equally shallow. */
float erosion_steepest(const struct erosion *erosion, int depth);

/* Added to a height for its steepness, since even the shore is not quite level. */
#define SHORE_RELIEF 0.004F

/* Steepness follows height, as Frank Ahnert found that relief does. */
SIMD_INLINE float erosion_steepness(float ruggedness, float steepest, float height) {
    float linear = ruggedness * height;
    return linear * steepest / sqrtf(linear * linear + steepest * steepest);
}

/* Each step spoils one more ring of cells at the edge. These are the rings lost by the time the
 * heights are done, and by the time the ways and areas are too. */
enum { LEVEL_HEIGHT_HALO = 19, LEVEL_FULL_HALO = 26 };

/* The cells to work on so that `wanted` come out right. */
static inline struct cells level_extent(struct cells wanted, bool with_flow) {
    return cells_below(
        cells_above(cells_grown(wanted, with_flow ? LEVEL_FULL_HALO : LEVEL_HEIGHT_HALO)));
}

/* The parent's cells that must be right for that. */
static inline struct cells level_parent_cells(struct cells extent) {
    return cells_grown(cells_above(extent), 1);
}

/* Fills `level`, whose cells are an extent, from its parent. `depth` counts from the root's 0.
 * Without `with_flow`, only HEIGHT and SHORE are finished. */
typedef void level_refine_kernel(const struct erosion *erosion, int depth,
                                 const struct level *parent, bool with_flow,
                                 struct scratch *scratch, struct level *level);
SIMD_DECLARE(level_refine);

/* Land and sea floor as one surface, from about -1 to 1. The floor falls gently across a shelf, to
 * where SHORE is -`shelf`, and then steeply. */
typedef void level_surface_kernel(float shelf, const float *shore, const float *height,
                                  size_t count, float *surface);
SIMD_DECLARE(level_surface);

/* Makes AREA the flow that users see, at the cost of so many more rings. It spoils WAY. */
enum { LEVEL_CARRY_HALO = 13 };
typedef void level_carry_flow_kernel(struct level *level, struct scratch *scratch);
SIMD_DECLARE(level_carry_flow);
