#include "terrain/eroded/paint.h"

#include "base/field.h"
#include "terrain/eroded/stroke.h"

static const struct {
    double least_pixels; /* a map shows the rivers that drain this many wet pixels */
    double widest;       /* pixels of half-width that the pen tends to downstream */
    double taper;        /* the share of that which it lacks where a river starts */
    double per_flare;    /* a tributary widens as it joins, by at most 1 over this of its radius */
} ink = {
    .least_pixels = 400,
    .widest = 1.7,
    .taper = 0.92,
    .per_flare = 3,
};

/* What is drawn on, and where a level's cells lie on it. */
struct paper {
    struct distances distances;
    double scale;       /* samples to a cell */
    struct spot origin; /* of the first sample, in samples */
};

/* Rounded to a window's ticks, so that all that follows is the same in every window. */
static struct spot snapped(struct spot spot) {
    return (struct spot){floor(spot.x * WINDOW_TICKS + 0.5) / WINDOW_TICKS,
                         floor(spot.y * WINDOW_TICKS + 0.5) / WINDOW_TICKS};
}

static struct spot on_paper(const struct paper *paper, struct spot node) {
    struct spot spot = snapped((struct spot){node.x * paper->scale, node.y * paper->scale});
    return (struct spot){spot.x - paper->origin.x, spot.y - paper->origin.y};
}

static void draw_bend(const struct paper *paper, const struct bend *bend, double radius,
                      double next_radius) {
    struct spot nodes[] = {on_paper(paper, bend->nodes[0]), on_paper(paper, bend->nodes[1]),
                           on_paper(paper, bend->nodes[2])};
    double flare = CLAMP(next_radius - radius, 0, radius / ink.per_flare);
    struct stroke stroke;
    for (int n = 0; n <= STROKE_PIECES; n++) {
        double t = (double)n / STROKE_PIECES;
        stroke.spots[n] = bend_spot(nodes, t);
        if (n > 0)
            stroke.radii[n - 1] = (float)(radius + t * flare);
    }
    SIMD(stroke_draw, &stroke, &paper->distances);
}

void paint_edges(const struct edging *edging, struct bends bends, const struct level *level) {
    struct paper paper = {
        {level->arrays[edging->array], level->cells.width, level->cells.height, BANK_REACH},
        2,
        {(double)level->cells.x + 0.5, (double)level->cells.y + 0.5}};
    for (const struct bend *bend = bends.items; bend < bends.items + bends.count; bend++) {
        double radius = paper.scale * edging->radius(edging, bend);
        double growth = sqrtf(bend->next_discharge / (bend->discharge + TINY));
        if (radius >= edging->narrowest && radius < edging->widest)
            draw_bend(&paper, bend, MIN(radius, WIDEST_RADIUS),
                      MIN(radius * growth, WIDEST_RADIUS));
    }
}

int pen_margin(double sample) {
    double widest = MAX(RIVER_WIDE, ink.widest * sample) * (1 + 1 / ink.per_flare);
    return (int)ceil(BEND_REACH_HALVES / 2.0 + widest + RIVER_DISTANCE_REACH * MAX(sample, 1));
}

double pen_least(double least_river, double pixel) {
    return MAX(ink.least_pixels * pixel * pixel, least_river);
}

static double least_drawn(const struct pen *pen) {
    return pen_least(pen->erosion->least_river, pen->pixel);
}

struct bends pen_bends(const struct pen *pen, const struct level *level, struct cells cells,
                       double widest, struct scratch *scratch) {
    double least = least_drawn(pen) / (pen->cell * pen->cell);
    return rivers_find(level, cells, DISCHARGE, MAX(least, RIVER_AREA),
                       rivers_discharge(pen->erosion, widest), scratch);
}

/* In metres: the river's own, or the pen's if that is more. */
static double half_width(const struct pen *pen, double cells) {
    double area = cells * pen->cell * pen->cell, growth = sqrt(sqrt(area / least_drawn(pen)));
    return MAX(pen->erosion->river_width * sqrt(area),
               pen->pixel * ink.widest * (1 - ink.taper / growth));
}

void pen_draw(const struct pen *pen, struct bends bends, const struct window *window,
              float *distances) {
    struct paper paper = {
        {distances, window->width, window->height, RIVER_DISTANCE_REACH},
        pen->cell / window->spacing,
        {(double)window->x_ticks / WINDOW_TICKS, (double)window->y_ticks / WINDOW_TICKS}};
    for (const struct bend *bend = bends.items; bend < bends.items + bends.count; bend++)
        draw_bend(&paper, bend, half_width(pen, bend->discharge) / window->spacing,
                  half_width(pen, MAX(bend->next_discharge, bend->discharge)) / window->spacing);
}
