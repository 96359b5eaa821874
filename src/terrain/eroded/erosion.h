/* How one world erodes, and the steepness that follows from it. A plain value. */
#pragma once

#include <math.h>
#include <stdint.h>

#include "base/simd.h"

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
