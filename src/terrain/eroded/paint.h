/* Paints rivers' bends as the distance to their edge. Filtering such a field keeps the edge crisp
 * at any magnification. Stateless. */
#pragma once

#include "terrain/eroded/erosion.h"
#include "terrain/eroded/rivers.h"

enum { WIDEST_RADIUS = 8 }; /* cells; only the root's rivers would come to more */

struct edging {
    const struct erosion *erosion;
    double size;            /* of the bends' cells, in the landscapes' metres */
    enum level_array array; /* BANK or PLAIN */
    /* Half a stroke's width, in those cells. */
    double (*radius)(const struct edging *edging, const struct bend *bend);
    double narrowest, widest; /* a stroke is left out unless its radius, in cells, is between */
};

/* Adds bends of a level's parent to one of its arrays. */
void paint_edges(const struct edging *edging, struct bends bends, const struct level *level);

/* The m² of wet catchment from which a river shows, in pixels or samples of some size. */
double pen_least(double least_river, double pixel);

/* How a map draws the rivers that are too narrow to be in BANK. */
struct pen {
    const struct erosion *erosion;
    double cell;  /* metres, in the level that the rivers come from */
    double pixel; /* metres */
};

/* The cells beyond a window's own whose bends can reach it, given the cells to a sample. */
int pen_margin(double sample);

/* The bends of `cells` that a map shows, up to some half-width in cells. They are in the scratch.
 */
struct bends pen_bends(const struct pen *pen, const struct level *level, struct cells cells,
                       double widest, struct scratch *scratch);

/* Lowers each of a window's distances, in samples, to that of the bends. */
void pen_draw(const struct pen *pen, struct bends bends, const struct window *window,
              float *distances);
