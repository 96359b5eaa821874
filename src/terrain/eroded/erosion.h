/* How one world erodes, and the steepness that follows from it. A plain value. */
#pragma once

#include <math.h>
#include <stdint.h>

#include "base/simd.h"
#include "base/util.h"

struct erosion {
    uint64_t seed;
    double root_cell;   /* metres */
    double hillslope;   /* metres: slopes stop growing steeper in catchments shorter than this */
    double unit_slope;  /* the height gained in a metre at 45°, with the default max_elevation */
    double ruggedness;  /* steepness for each unit of height, on low ground */
    double steepest;    /* and what it tends to on high ground */
    double carving;     /* how deep new gullies cut; 1 is the usual amount */
    double shore_noise; /* at the first level below the root */
    double river_width; /* a river's half-width over the square root of its discharge */
    double floodplain;  /* a lowland floodplain's width over its river's */
    double great_river; /* m² of wet catchment from which a river has an estuary */
    double tide;        /* the height at which that starts */
    double lakes;       /* the chance of one at each cell of a large enough river, at each level */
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

/* From 1 on the plains to 0 in the mountains. */
static inline float lowland_share(const struct erosion *erosion, float height) {
    float mountainous = (float)(erosion->ruggedness / erosion->steepest) * height;
    return MAX(1 - mountainous * mountainous * 2, 0.0F);
}

/* Every cell slopes as if it drained this many more, which rounds the tops. */
#define RIDGE_AREA 4

/* Flint's law: a stream's slope falls with the square root of its catchment. */
SIMD_INLINE float hillside_rise(float steepness, float area, float hillslope) {
    return steepness / sqrtf(area + (RIDGE_AREA + hillslope * hillslope));
}

/* Hillsides that grow between the inherited rivers add height. The parent is lowered by as much
 * first, so that land does not swell as one zooms in. */
struct settling {
    float share; /* of the steepness; 0 at this depth and all below it, once cells are small */
    float ruggedness, steepest;
};

struct settling erosion_settling(const struct erosion *erosion, int depth);

/* One rising function of the height alone, so it keeps all their order. */
SIMD_INLINE float settled(struct settling settling, float height) {
    return height -
           settling.share * erosion_steepness(settling.ruggedness, settling.steepest, height);
}
