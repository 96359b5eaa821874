/* Smooth values between the samples of a grid, by cubic spline.
 *
 * A result depends on its position alone, never on the window or on how much of the grid is held.
 * Stateless. A grid borrows its samples.
 */
#pragma once

#include <stdbool.h>

#include "base/scratch.h"
#include "base/simd.h"
#include "base/window.h"

enum spline {
    SPLINE_SMOOTH,  /* a B-spline: it never overshoots, and passes near its samples */
    SPLINE_THROUGH, /* Catmull-Rom: it passes through them */
};

/* Some of the cells of an endless grid. */
struct cells {
    int64_t x, y;
    int width, height;
};

struct grid {
    enum spline spline;
    double spacing;
    bool centred;  /* sample n lies at n + 1/2 spacings, not at n */
    double period; /* metres after which it repeats, or 0 */
    struct cells cells;
    const float *samples;
};

/* The four samples around a position on one axis, and their weights. */
struct spline_taps {
    int64_t first;
    float weights[4];
};

struct spline_taps spline_taps_at(const struct grid *grid, double position);

/* The cells that the spline reads for a window, in a grid that does not repeat. */
struct cells spline_support(const struct grid *grid, const struct window *window);

/* The grid must hold the window's support, or if it repeats, cells -1 to 2 past a whole period. */
typedef void spline_fill_kernel(const struct grid *grid, const struct window *window,
                                struct scratch *scratch, float *samples);
SIMD_DECLARE(spline_fill);

static inline size_t cells_count(struct cells cells) {
    return (size_t)cells.width * (size_t)cells.height;
}

static inline struct cells cells_grown(struct cells cells, int margin) {
    return (struct cells){cells.x - margin, cells.y - margin, cells.width + 2 * margin,
                          cells.height + 2 * margin};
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
