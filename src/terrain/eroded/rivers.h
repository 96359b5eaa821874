/* Rivers as curves, drawn as the distance to their edge. Filtering such a field keeps the edge
 * crisp at any magnification. Stateless.
 *
 * A river that is wide for a level's cells goes into that level's BANK, once, and finer levels only
 * magnify it. So a great river does not wriggle at scales below its own width.
 */
#pragma once

#include "terrain/eroded/level.h"

/* Adds to BANK the parent's rivers that have just become wide. */
void rivers_add_banks(const struct erosion *erosion, int depth, const struct level *parent,
                      const struct level *level);

/* How a map draws the rivers that are too narrow to see. */
struct pen {
    double pixel;      /* metres */
    double least_area; /* m² */
};

/* Cells beyond a window's own that rivers_draw() reads. */
enum { RIVERS_MARGIN = 6 };

/* Lowers each of a window's distances, in samples, to that of the narrow rivers from `cells` of a
 * level whose cells are `cell` metres. */
void rivers_draw(const struct erosion *erosion, const struct level *level, struct cells cells,
                 double cell, struct pen pen, const struct window *window, float *distances);
