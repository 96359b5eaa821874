/* Contours. Stateless. */
#pragma once

#include "base/features.h"
#include "base/scratch.h"
#include "terrain/world.h"

struct contouring {
    const float *elevations; /* over the features' window */
    double interval;
    bool on_land_only;
};

/* A round number of metres that keeps the lines apart in a world's mountains. It does not depend on
 * the place, so all the tiles of a zoom share it. */
double contours_interval(const struct world *world, double spacing);

/* Adds them, unless there are so many that the features become full. */
void contours_trace(const struct contouring *contouring, struct scratch *scratch,
                    struct features *features);

/* It traces at most so many vertices for each that the features may keep. */
enum { CONTOURS_TRACED = 3 };
