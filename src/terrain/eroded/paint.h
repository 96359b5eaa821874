/* Paints rivers' bends as the distance to their edge. Filtering such a field keeps the edge crisp
 * at any magnification. Stateless. */
#pragma once

#include "terrain/eroded/erosion.h"
#include "terrain/eroded/rivers.h"

/* Adds bends of a level's parent to its BANK. Returns the largest radius painted, in cells. */
double paint_banks(const struct erosion *erosion, struct bends bends, const struct level *level);

/* How a map draws the rivers that are too narrow to be in BANK. */
struct pen {
    const struct erosion *erosion;
    double cell;       /* metres, in the level that the rivers come from */
    double pixel;      /* metres */
    double least_area; /* m² */
};

/* The cells beyond a window's own whose bends can reach it, if a sample is no larger than a cell.
 */
int pen_margin(void);

/* The bends of `cells` that the pen draws, in the scratch. */
struct bends pen_bends(const struct pen *pen, const struct level *level, struct cells cells,
                       struct scratch *scratch);

/* Lowers each of a window's distances, in samples, to that of the bends. */
void pen_draw(const struct pen *pen, struct bends bends, const struct window *window,
              float *distances);
