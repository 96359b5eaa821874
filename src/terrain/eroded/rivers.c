#include "terrain/eroded/rivers.h"

#include "base/util.h"

/* The half-width, in cells, from which a river is wide. */
#define WIDE 1.5

/* A map shows the rivers that drain this many of its pixels, from a hairline up to PEN_WIDEST. */
#define PEN_LEAST_PIXELS 750
#define PEN_WIDEST 1.7

enum { PIECES = 4 }; /* straight ones, to each curve */

struct point {
    double x, y;
};

/* What is drawn on: an array of distances, and where a level's cells lie on it. */
struct sheet {
    float *distances;
    int width, height;
    double scale;        /* samples to a cell */
    struct point origin; /* of the first sample, in samples */
    double reach;        /* samples beyond the water that are worth a distance */
};

static void draw_piece(const struct sheet *sheet, struct point a, struct point b, double radius) {
    double reach = radius + sheet->reach, dx = b.x - a.x, dy = b.y - a.y;
    int west = (int)MAX(ceil(MIN(a.x, b.x) - reach), 0),
        north = (int)MAX(ceil(MIN(a.y, b.y) - reach), 0);
    int east = (int)MIN(MAX(a.x, b.x) + reach, sheet->width - 1);
    int south = (int)MIN(MAX(a.y, b.y) + reach, sheet->height - 1);
    double per_length = 1 / (dx * dx + dy * dy + 1e-9);
    for (int j = north; j <= south; j++) {
        for (int i = west; i <= east; i++) {
            double x = i - a.x, y = j - a.y, along = CLAMP((x * dx + y * dy) * per_length, 0, 1);
            x -= along * dx;
            y -= along * dy;
            float distance = (float)(sqrt(x * x + y * y) - radius),
                  *held = &sheet->distances[j * sheet->width + i];
            *held = distance < sheet->reach ? MIN(*held, distance) : *held;
        }
    }
}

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
static struct point snapped(struct point point) {
    return (struct point){floor(point.x * 256 + 0.5) / 256, floor(point.y * 256 + 0.5) / 256};
}

static struct point node_of(const struct sheet *sheet, const struct level *level,
                            struct cell cell) {
    ptrdiff_t at = cells_index(level->cells, cell.x, cell.y);
    struct point node =
        snapped((struct point){((double)cell.x + level->arrays[NODE_X][at]) * sheet->scale,
                               ((double)cell.y + level->arrays[NODE_Y][at]) * sheet->scale});
    return (struct point){node.x - sheet->origin.x, node.y - sheet->origin.y};
}

/* The bend around a cell's downstream node, from the middle of one step to the middle of the next:
 * a quadratic B-spline. At the sea the two nodes are one, and it runs straight in. */
static void draw_bend(const struct sheet *sheet, const struct level *level, struct cell cell,
                      double radius, double next_radius) {
    struct cell next = downstream(level, cell);
    struct point a = node_of(sheet, level, cell), b = node_of(sheet, level, next);
    struct point c = node_of(sheet, level, downstream(level, next)), from = {0};
    for (int piece = 0; piece <= PIECES; piece++) {
        double t = (double)piece / PIECES, before = (1 - t) * (1 - t) / 2, after = t * t / 2;
        struct point to = {b.x + before * (a.x - b.x) + after * (c.x - b.x),
                           b.y + before * (a.y - b.y) + after * (c.y - b.y)};
        /* A tributary flares a little as it joins. */
        if (piece > 0)
            draw_piece(sheet, from, to, radius + t * CLAMP(next_radius - radius, 0, radius / 3));
        from = to;
    }
}

void rivers_add_banks(const struct erosion *erosion, int depth, const struct level *parent,
                      const struct level *level) {
    struct sheet sheet = {level->arrays[BANK],
                          level->cells.width,
                          level->cells.height,
                          2,
                          {(double)level->cells.x + 0.5, (double)level->cells.y + 0.5},
                          BANK_REACH};
    double per_root = 2 * erosion->river_width;
    float least = (float)(WIDE * WIDE / (per_root * per_root));
    float already_wide = depth > 1 ? 4 * least : INFINITY; /* the root has no banks of its own */
    struct cells cells = cells_grown(cells_above(level->cells), -2);
    for (int64_t y = cells.y; y < cells.y + cells.height; y++) {
        const float *areas = parent->arrays[AREA] + cells_index(parent->cells, cells.x, y);
        for (int i = 0; i < cells.width; i++) {
            struct cell cell = {cells.x + i, y};
            if (areas[i] >= least && areas[i] < already_wide)
                draw_bend(&sheet, parent, cell, per_root * sqrtf(areas[i]),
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
    struct sheet sheet = {
        distances,
        window->width,
        window->height,
        cell / window->spacing,
        {(double)window->x_ticks / WINDOW_TICKS, (double)window->y_ticks / WINDOW_TICKS},
        RIVER_DISTANCE_REACH};
    double least = MAX(PEN_LEAST_PIXELS * pen.pixel * pen.pixel, pen.least_area) / (cell * cell);
    double wide = WIDE * WIDE / (erosion->river_width * erosion->river_width);
    for (int64_t y = cells.y; y < cells.y + cells.height; y++) {
        for (struct cell at = {cells.x, y}; at.x < cells.x + cells.width; at.x++) {
            double area = area_at(level, at);
            if (area < MAX(least, RIVER_AREA) || area >= wide)
                continue;
            double next_area = MAX(area_at(level, downstream(level, at)), area);
            draw_bend(&sheet, level, at,
                      half_width(erosion, pen, area * cell * cell) / window->spacing,
                      half_width(erosion, pen, next_area * cell * cell) / window->spacing);
        }
    }
}
