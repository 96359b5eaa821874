/* A rectangle of the cells of an endless grid, and the same ground at other levels of detail.
 * A plain value. */
#pragma once

#include <stdbool.h>

#include "base/util.h"
#include "base/window.h"

struct cells {
    int64_t x, y;
    int width, height;
};

static inline size_t cells_count(struct cells cells) {
    return (size_t)cells.width * (size_t)cells.height;
}

static inline struct cells cells_grown(struct cells cells, int margin) {
    return (struct cells){cells.x - margin, cells.y - margin, cells.width + 2 * margin,
                          cells.height + 2 * margin};
}

static inline struct cells cells_shared(struct cells a, struct cells b) {
    int64_t x = MAX(a.x, b.x), y = MAX(a.y, b.y);
    return (struct cells){x, y, (int)MAX(MIN(a.x + a.width, b.x + b.width) - x, 0),
                          (int)MAX(MIN(a.y + a.height, b.y + b.height) - y, 0)};
}

static inline bool cells_hold(struct cells outer, struct cells inner) {
    return cells_count(cells_shared(outer, inner)) == cells_count(inner);
}

/* The cells of twice the size that cover these. Shifts round down, for negative numbers too. */
static inline struct cells cells_above(struct cells cells) {
    int64_t x = cells.x >> 1, y = cells.y >> 1;
    return (struct cells){x, y, (int)(((cells.x + cells.width + 1) >> 1) - x),
                          (int)(((cells.y + cells.height + 1) >> 1) - y)};
}

static inline struct cells cells_below(struct cells cells) {
    return (struct cells){2 * cells.x, 2 * cells.y, 2 * cells.width, 2 * cells.height};
}

/* Where cell (x, y) is in an array of these cells. */
static inline ptrdiff_t cells_index(struct cells cells, int64_t x, int64_t y) {
    return (y - cells.y) * cells.width + (x - cells.x);
}

/* The window whose samples are these cells of a grid. */
static inline struct window cells_window(struct cells cells, double spacing, bool centred) {
    int64_t shift = centred ? WINDOW_TICKS / 2 : 0;
    return (struct window){cells.x * WINDOW_TICKS + shift, cells.y * WINDOW_TICKS + shift, spacing,
                           cells.width, cells.height};
}

/* The reverse. */
static inline struct cells window_cells(const struct window *window) {
    return (struct cells){window->x_ticks >> 8, window->y_ticks >> 8, window->width,
                          window->height};
}
