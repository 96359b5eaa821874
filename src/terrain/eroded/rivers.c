#include "terrain/eroded/rivers.h"

#include "base/field.h"
#include "terrain/eroded/stroke.h"

/* The half-width, in cells, from which a river is wide. */
#define WIDE 1.5

/* A map shows the rivers that drain this many of its pixels, from a hairline up to PEN_WIDEST. */
#define PEN_LEAST_PIXELS 750
#define PEN_WIDEST 1.7

/* What is drawn on, and where a level's cells lie on it. */
struct paper {
    struct distances distances;
    double scale;       /* samples to a cell */
    struct spot origin; /* of the first sample, in samples */
};

struct cell {
    int64_t x, y;
};

static struct cell downstream(const struct level *level, struct cell cell) {
    int way = level_ways(level)[cells_index(level->cells, cell.x, cell.y)];
    return (struct cell){cell.x + way_x[way], cell.y + way_y[way]};
}

static float area_at(const struct level *level, struct cell cell) {
    return level->arrays[AREA][cells_index(level->cells, cell.x, cell.y)];
}

/* Rounded to 1/256 of a sample, so that all that follows is the same in every window. */
static struct spot snapped(struct spot spot) {
    return (struct spot){floor(spot.x * 256 + 0.5) / 256, floor(spot.y * 256 + 0.5) / 256};
}

static struct spot node_of(const struct paper *paper, const struct level *level, struct cell cell) {
    ptrdiff_t at = cells_index(level->cells, cell.x, cell.y);
    struct spot node =
        snapped((struct spot){((double)cell.x + level->arrays[NODE_X][at]) * paper->scale,
                              ((double)cell.y + level->arrays[NODE_Y][at]) * paper->scale});
    return (struct spot){node.x - paper->origin.x, node.y - paper->origin.y};
}

/* The bend around a cell's downstream node, from the middle of one step to the middle of the next:
 * a quadratic B-spline. At the sea the two nodes are one, and it runs straight in. */
static void draw_bend(const struct paper *paper, const struct level *level, struct cell cell,
                      double radius, double next_radius) {
    struct cell next = downstream(level, cell);
    struct spot a = node_of(paper, level, cell), b = node_of(paper, level, next);
    struct spot c = node_of(paper, level, downstream(level, next));
    double flare = CLAMP(next_radius - radius, 0, radius / 3); /* of a tributary as it joins */
    struct stroke stroke;
    for (int n = 0; n <= STROKE_PIECES; n++) {
        double t = (double)n / STROKE_PIECES, before = (1 - t) * (1 - t) / 2, after = t * t / 2;
        stroke.spots[n] = (struct spot){b.x + before * (a.x - b.x) + after * (c.x - b.x),
                                        b.y + before * (a.y - b.y) + after * (c.y - b.y)};
        if (n > 0)
            stroke.radii[n - 1] = (float)(radius + t * flare);
    }
    SIMD(stroke_draw, &stroke, &paper->distances);
}

void rivers_add_banks(const struct erosion *erosion, int depth, const struct level *parent,
                      const struct level *level) {
    struct paper paper = {
        {level->arrays[BANK], level->cells.width, level->cells.height, BANK_REACH},
        2,
        {(double)level->cells.x + 0.5, (double)level->cells.y + 0.5}};
    double per_root = 2 * erosion->river_width;
    float least = (float)(WIDE * WIDE / (per_root * per_root));
    float already_wide = depth > 1 ? 4 * least : INFINITY; /* the root has no banks of its own */
    struct cells cells = cells_grown(cells_above(level->cells), -2);
    for (int64_t y = cells.y; y < cells.y + cells.height; y++) {
        const float *areas = parent->arrays[AREA] + cells_index(parent->cells, cells.x, y);
        for (int i = 0; i < cells.width; i++) {
            struct cell cell = {cells.x + i, y};
            if (areas[i] >= least && areas[i] < already_wide)
                draw_bend(&paper, parent, cell, per_root * sqrtf(areas[i]),
                          per_root * sqrtf(area_at(parent, downstream(parent, cell))));
        }
    }
}

/* The half-width in metres: the river's own, or the pen's if that is more. */
static double half_width(const struct erosion *erosion, struct pen pen, double area) {
    double threshold = MAX(PEN_LEAST_PIXELS * pen.pixel * pen.pixel, pen.least_area);
    double growth = sqrt(sqrt(area / threshold));
    return MAX(erosion->river_width * sqrt(area), pen.pixel * PEN_WIDEST * (1 - 0.92 / growth));
}

void rivers_draw(const struct erosion *erosion, const struct level *level, struct cells cells,
                 double cell, struct pen pen, const struct window *window, float *distances) {
    struct paper paper = {
        {distances, window->width, window->height, RIVER_DISTANCE_REACH},
        cell / window->spacing,
        {(double)window->x_ticks / WINDOW_TICKS, (double)window->y_ticks / WINDOW_TICKS}};
    double least = MAX(PEN_LEAST_PIXELS * pen.pixel * pen.pixel, pen.least_area) / (cell * cell);
    double wide = WIDE * WIDE / (erosion->river_width * erosion->river_width);
    for (int64_t y = cells.y; y < cells.y + cells.height; y++) {
        for (struct cell at = {cells.x, y}; at.x < cells.x + cells.width; at.x++) {
            double area = area_at(level, at);
            if (area < MAX(least, RIVER_AREA) || area >= wide)
                continue;
            double next_area = MAX(area_at(level, downstream(level, at)), area);
            draw_bend(&paper, level, at,
                      half_width(erosion, pen, area * cell * cell) / window->spacing,
                      half_width(erosion, pen, next_area * cell * cell) / window->spacing);
        }
    }
}
