#include "terrain/eroded/sampling.h"

bool sampling_is_aligned(double cell, const struct window *window) {
    return window->spacing == cell && (window->x_ticks & (WINDOW_TICKS - 1)) == WINDOW_TICKS / 2 &&
           (window->y_ticks & (WINDOW_TICKS - 1)) == WINDOW_TICKS / 2;
}

struct cells sampling_cells(double cell, const struct window *window) {
    if (sampling_is_aligned(cell, window))
        return window_cells(window);
    struct grid grid = {SPLINE_THROUGH, cell, .centred = true};
    return cells_grown(spline_support(&grid, window), (int)(window->spacing / cell / 2));
}
