/* What a step is, and the working state that the steps share while they make one level from its
 * parent. A refinement belongs to one thread, and all its memory is scratch.
 *
 * To add a step, write it with STEP() in a *_simd.c file, and give it a row in table_simd.c.
 */
#pragma once

#include "base/samples.h"
#include "terrain/eroded/erosion.h"
#include "terrain/eroded/sheet.h"
#include "terrain/random.h"

/* The height of a cell that no river has reached yet. */
#define UNREACHED 1e9F

/* The arrays that pass from step to step, beyond the level's own. */
enum {
    FLOOR = LEVEL_ARRAYS,
    LEVEES,
    LAKE_LEVEL,
    RISE,
    SOIL,
    SLOPE,
    CUT,
    AIMS,
    BURIED,
    STEP_ARRAYS
};

#define BIT(array) (1U << (array))
#define NODES (BIT(NODE_X) | BIT(NODE_Y))

/* A step runs if all of its conditions hold. */
enum condition {
    ALWAYS = 0,
    AS_PARENT = DETAIL_PARENT,
    WITH_FLOW = DETAIL_FLOW,
    ANY_LAND = 1 << 2, /* the coast step sets one of these two */
    ALL_SEA = 1 << 3,
    FINE = 1 << 4, /* erosion_is_fine() says which of these two */
    COARSE = 1 << 5,
    CAPPED = 1 << 6,   /* the erosion has_ceilings */
    MEASURED = 1 << 7, /* the parent has LIFT */
    KNOWN = 1 << 8,    /* a base is as fine as this level */
    CONDITION_SETS = 1 << 9,
};

struct refinement {
    const struct erosion *erosion;
    int depth;
    struct character character;
    unsigned landscapes;        /* a bit for each that a cell or its parent may have */
    int32_t cones;              /* and the same for the volcanoes */
    const struct level *parent; /* only step_parent_cells() of it are read */
    struct level level;
    struct scratch *scratch; /* what a step takes is freed when it returns */
    unsigned conditions;     /* that hold */
    struct sheet sheet;      /* starts each step as spoilt as the worst array that it reads */

    float *floor;      /* hillsides are not cut below this */
    float *levees;     /* the least height of each cell that lies beside a river */
    float *lake_level; /* 0 off the lakes */
    float *rise;       /* of a new hillside, from cell to cell */
    float *soil;       /* from 0 on bare rock to 1 */
    float *slope;      /* the floor's rise from cell to cell */
    float *cut;        /* 1 where the floor has been cut down, and streams are to follow it */
    float *aims;       /* the height that each stream is to have */
    float *buried;     /* from 0 in a channel to 1 where a stream leaves no mark on the soil */
    float *spare;      /* holds nothing from one step to the next */

    uint32_t *dice; /* four random bytes for each cell, right up to the edge */
};

struct step {
    void (*run)(struct refinement *work);
    /* What it writes is wrong for this many more rings at the edge than what it reads. */
    int halo;
    unsigned reads, writes; /* a BIT() for each array; the parent's do not count */
};

/* Opens a step's function, whose argument is `work`. The rest are members of struct step. */
#define STEP(name, ...)                                                                            \
    static void run_##name(struct refinement *work);                                               \
    const struct step SIMD_DEFINE(step_##name) = {run_##name, __VA_ARGS__};                        \
    static void run_##name(struct refinement *work)

/* The parent's cells that the steps read, to make an extent. */
static inline struct cells step_parent_cells(struct cells extent) {
    return cells_grown(cells_above(extent), 1);
}

/* For a pass that has written new heights to `spare`. */
static inline void keep_spare_heights(struct refinement *work) {
    float *old = work->level.arrays[HEIGHT];
    work->level.arrays[HEIGHT] = work->spare;
    work->spare = old;
}

/* Whether one of the level's arrays is below a value anywhere, halo and all. */
static inline bool step_has_below(const struct refinement *work, enum level_array array,
                                  float value) {
    size_t count = (size_t)work->sheet.count;
    return SIMD_DEFINE(samples_bounds)(work->level.arrays[array], count).lowest < value;
}

/* What each random byte decides. */
enum die { DIE_ROUGHNESS = 0, DIE_ROUTE = 8, DIE_STEEPNESS = 16, DIE_SHORE = 24 };

/* From -1 to 1. */
SIMD_INLINE float roll(uint32_t dice, enum die die) {
    return ((float)(int32_t)(dice >> die & 255) - 127.5F) * (1 / 128.0F);
}

/* Water smooths its shores at lengths below this many metres. */
#define SHORE_SMOOTHING 60

/* Multiplies the noise in a shore. */
static inline float step_raggedness(const struct refinement *work) {
    return (float)MIN(0.15 + work->character.size / SHORE_SMOOTHING, 1);
}
