/* The surface of land and water, as a share of the world's range, and the depths of the water
 * inland: what every kind of elevation comes from. Stateless. */
#pragma once

#include "terrain/eroded/ground.h"

/* Each is over a window, row by row. */
struct surfaces {
    float *heights;
    float *depths; /* may be NULL */
};

void surfaces_read(const struct ground_reading *ground, const struct window *window,
                   struct surfaces surfaces);

/* For ground that will be asked for again, unless a memo's samples would span too many cells. */
static inline bool surfaces_are_kept(const struct landform *landform, double spacing) {
    return landform->world->is_revisited && spacing <= 2 * landform->erosion.root_cell;
}

/* As surfaces_read(), through those memos. False for lack of memory, or if a memo was put off. */
bool surfaces_recall(const struct landform *landform, const struct window *window,
                     const struct workspace *workspace, struct surfaces surfaces);
