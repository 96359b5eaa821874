/* A window: a grid of samples of the endless plane. Tiles, strips and points are all windows.
 *
 * Its origin is counted in whole ticks of 1/256 of the spacing, so a sample's position comes from
 * one integer and the spacing. Two windows that share a sample therefore compute the same double
 * for it, whatever their origins. A plain value.
 */
#pragma once

#include <math.h>
#include <stddef.h>
#include <stdint.h>

#define WINDOW_REACH 0x1p40 /* metres from the origin */
#define WINDOW_MIN_SPACING 0.01
#define WINDOW_MAX_SPACING 1e9

enum {
    WINDOW_TICKS = 256, /* per sample */
    TILE_SIZE = 256,    /* the tile on which zoom levels are reckoned */
};

struct window {
    int64_t x_ticks, y_ticks; /* the first sample: x runs east, y runs south */
    double spacing;           /* metres between samples */
    int width, height;
};

static inline struct window window_at(double x, double y, double spacing, int width, int height) {
    return (struct window){llround(x / spacing * WINDOW_TICKS), llround(y / spacing * WINDOW_TICKS),
                           spacing, width, height};
}

static inline struct window window_around(double x, double y, double spacing, int width,
                                          int height) {
    struct window window = window_at(x, y, spacing, width, height);
    window.x_ticks -= (int64_t)(width - 1) * (WINDOW_TICKS / 2);
    window.y_ticks -= (int64_t)(height - 1) * (WINDOW_TICKS / 2);
    return window;
}

/* Another window on the same grid, starting at sample (column, row), which may lie outside. */
static inline struct window window_part(const struct window *window, int column, int row, int width,
                                        int height) {
    return (struct window){window->x_ticks + (int64_t)column * WINDOW_TICKS,
                           window->y_ticks + (int64_t)row * WINDOW_TICKS, window->spacing, width,
                           height};
}

static inline struct window window_grown(const struct window *window, int margin) {
    return window_part(window, -margin, -margin, window->width + 2 * margin,
                       window->height + 2 * margin);
}

static inline double window_x(const struct window *window, int column) {
    return (double)(window->x_ticks + (int64_t)column * WINDOW_TICKS) *
           (window->spacing / WINDOW_TICKS);
}

static inline double window_y(const struct window *window, int row) {
    return (double)(window->y_ticks + (int64_t)row * WINDOW_TICKS) *
           (window->spacing / WINDOW_TICKS);
}

static inline size_t window_samples(const struct window *window) {
    return (size_t)window->width * (size_t)window->height;
}
