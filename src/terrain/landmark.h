/* Finds mountains, a coast or plains in any world, and inland water in one that has it: always the
 * same place for the same world.
 *
 * It scores a coarse grid over tile 0/0/0, then looks ever closer around the best sample. What it
 * finds is kept as a memo. Stateless.
 */
#pragma once

#include "terrain/world.h"

enum landmark {
    LANDMARK_MOUNTAINS,
    LANDMARK_COAST,
    LANDMARK_PLAINS,
    LANDMARK_LAKE,
    LANDMARK_RIVER,
    LANDMARK_MOUTH,
    LANDMARK_NONE
};

struct position {
    double x, y;
};

/* Fails, naming `center`, in a world that has no such place. */
bool landmark_find(const struct world *world, enum landmark landmark,
                   const struct workspace *workspace, struct position *found, struct error *error);

/* Estimated CPU seconds for that. */
double landmark_cost(const struct world *world, enum landmark landmark);
