/* How one world erodes, and what each landscape comes to at one level of it. Plain values. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/simd.h"
#include "base/util.h"
#include "terrain/eroded/level.h"
#include "terrain/eroded/spot.h"
#include "terrain/exact.h"

/* What a base shows that is finer than the root's cells. For each of some levels from the first, it
 * is what that level adds to the smooth heights of the last, in a square of cells from (0, 0). */
struct fine_base {
    int levels, root_side;
    const float *added; /* borrowed; one level after another */
};

struct erosion {
    uint64_t seed;
    double root_cell;   /* metres */
    int period;         /* root cells after which it repeats from west to east, or 0 */
    double scale;       /* multiplies the landscapes' lengths and heights */
    double unit_slope;  /* the height gained in a metre at 45°, with the default max_elevation */
    bool is_mixed;      /* landscapes have patches of their companions */
    double carving;     /* added to the landscapes' notches */
    double shore_noise; /* at the first level below the root */
    double patchiness;  /* of the moisture, at that level */
    double river_width; /* a river's half-width over the square root of its discharge */
    double floodplain;  /* multiplies the landscapes' */
    double least_river; /* m² of wet catchment; smaller streams are dry */
    double great_river; /* and from this, a river has an estuary */
    double tide;        /* the height at which that starts */
    double lakes;       /* the chance of one at each cell of a large enough river, at each level */
    bool has_ceilings, has_means;
    struct fine_base fine;
    bool is_exact; /* some heights are a user's, so rises are only as large as float32 needs */
    struct direction wind;
};

static inline double erosion_cell(const struct erosion *erosion, int depth) {
    return ldexp(erosion->root_cell, -depth);
}

/* The least that a step raises a cell above the next at some depth, relative to its height. It
 * halves at each level, as every fall does, and so stays a rise for as long as the root's do. */
static inline float erosion_least_rise(const struct erosion *erosion, int depth) {
    return MAX(ldexpf(erosion->is_exact ? 2e-5F : 0.004F, -depth), GRAIN);
}

/* Whether a level's cells are small enough for soil to bury streams. */
static inline bool erosion_is_fine(const struct erosion *erosion, int depth) {
    return erosion_cell(erosion, depth) < 60 * erosion->scale;
}

/* A river below this height is at the level of the sea. */
static inline double erosion_sea_level(const struct erosion *erosion) {
    return 0.1 * erosion->tide;
}

/* The first level whose cells are no larger than some metres. */
static inline int erosion_depth(const struct erosion *erosion, double metres) {
    int depth = 0;
    while (erosion_cell(erosion, depth) > metres)
        depth++;
    return depth;
}

/* The columns after which a level repeats, which is a power of two; or 0. */
static inline int64_t erosion_period(const struct erosion *erosion, int depth) {
    return depth < 0 ? MAX(erosion->period >> MIN(-depth, 30), erosion->period > 0)
                     : (int64_t)erosion->period << depth;
}

/* The column whose random numbers another has. */
static inline int64_t erosion_column(const struct erosion *erosion, int depth, int64_t column) {
    return column & (erosion_period(erosion, depth) - 1);
}

/* Which of some of the root's cells is under a place that is counted in them, or -1. */
static inline ptrdiff_t erosion_root_cell(const struct erosion *erosion, struct cells cells,
                                          struct spot place) {
    struct cells one = {erosion_column(erosion, 0, (int64_t)floor(place.x)),
                        (int64_t)floor(place.y), 1, 1};
    return cells_count(cells_shared(cells, one)) > 0 ? cells_index(cells, one.x, one.y) : -1;
}

enum { BEDS = 3 };

/* One value for each landscape. */
typedef float trait[LANDSCAPE_COUNT];

/* Picks by masking, since vectors do that faster than they gather. */
SIMD_INLINE float trait_of(const trait values, int32_t kind) {
    uint32_t picked = 0, bits;
    float value;
#pragma GCC unroll 16
    for (int32_t landscape = 0; landscape < LANDSCAPE_COUNT; landscape++) {
        memcpy(&bits, &values[landscape], sizeof bits);
        picked |= bits & -(uint32_t)((kind & KIND_LANDSCAPE) == landscape);
    }
    memcpy(&value, &picked, sizeof value);
    return value;
}

/* Whether a trait is above 0 in any of the landscapes whose bits are set. */
static inline bool trait_shows(const trait values, unsigned landscapes) {
    bool shows = false;
    for (int landscape = 0; landscape < LANDSCAPE_COUNT; landscape++)
        shows |= (landscapes >> landscape & 1) && values[landscape] > 0;
    return shows;
}

/* The landscapes at one level, in its cells and its heights. */
struct character {
    double cell; /* metres */
    double size; /* the same, in the landscapes' metres */
    float steep; /* the rise from cell to cell at 45° */

    trait steepest; /* the rise that hillsides grow to */
    trait length;   /* of a hillside, where STEEPNESS is 1 */
    trait dissection, notch, crests, knobs, shoulders;
    float gorges;                      /* what each unit of RUNOFF takes from `crests` */
    trait variety;                     /* the noise in STEEPNESS */
    trait soil;                        /* from 0, where cells are large, to 1 */
    trait cover;                       /* the same before it is clamped, for the rain to add to */
    trait per_head;                    /* 1 over the cells of catchment that keep a channel in it */
    trait folds;                       /* their strength at this size */
    trait strata[BEDS], per_bed[BEDS]; /* the strength of each, and 1 over its thickness */
    trait bluff, lakes, patches;
    trait fjords; /* cells of catchment, or infinity */
};

struct character erosion_character(const struct erosion *erosion, int depth);

/* Every cell slopes as if it drained this many more, which rounds the tops. */
#define RIDGE_AREA 4

/* No slope is more than this many times its landscape's. */
#define STEEPEST_SHARE 1.45F

/* Flint's law: a stream's slope falls with the square root of its catchment. It is a hillside's
 * own where that is shorter than a hillside. This is the rise from cell to cell at a divide. */
SIMD_INLINE float hillside_rise(const struct character *character, int32_t kind, float steepness) {
    float share = sqrtf(steepness), length = trait_of(character->length, kind) * share;
    return trait_of(character->steepest, kind) * MIN(share, STEEPEST_SHARE) * length /
           sqrtf(1 + RIDGE_AREA + length * length);
}
