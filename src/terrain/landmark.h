/* Finds a kind of place in a world: always the same one for the same world.
 *
 * It scores a coarse grid over tile 0/0/0, picks a sample, and looks ever closer around it. What it
 * finds is kept as a memo. Stateless.
 */
#pragma once

#include "terrain/landmark_kinds.h"

struct position {
    double x, y;
};

/* The first is the best that the grid shows, and the others are drawn from the good ones. Fails,
 * naming `center`, in a world that has no such place. */
bool landmark_find(const struct world *world, enum landmark landmark, int nth,
                   const struct workspace *workspace, struct position *found, struct error *error);

/* Estimated CPU seconds for that. */
double landmark_cost(const struct world *world, enum landmark landmark);
