#include "base/spline.h"

struct spline_taps spline_taps_at(const struct grid *grid, double position) {
    if (grid->period > 0) {
        position = fmod(position, grid->period);
        position += position < 0 ? grid->period : 0;
    }
    double place = position / grid->spacing - (grid->centred ? 0.5 : 0);
    /* Rounding may leave a sample a hair away from the grid point that it is meant to be on. */
    if (fabs(place - nearbyint(place)) <= fabs(place) * 0x1p-51)
        place = nearbyint(place);
    double cell = floor(place);
    float t = (float)(place - cell), s = 1 - t;
    if (grid->spline == SPLINE_THROUGH)
        return (struct spline_taps){(int64_t)cell - 1,
                                    {-t * s * s / 2, 1 + t * t * (3 * t - 5) / 2,
                                     1 + s * s * (3 * s - 5) / 2, -s * t * t / 2}};
    return (struct spline_taps){(int64_t)cell - 1,
                                {s * s * s / 6, (t * t * (3 * t - 6) + 4) / 6,
                                 (s * s * (3 * s - 6) + 4) / 6, t * t * t / 6}};
}

struct cells spline_support(const struct grid *grid, const struct window *window) {
    int64_t west = spline_taps_at(grid, window_x(window, 0)).first;
    int64_t north = spline_taps_at(grid, window_y(window, 0)).first;
    int64_t east = spline_taps_at(grid, window_x(window, window->width - 1)).first + 4;
    int64_t south = spline_taps_at(grid, window_y(window, window->height - 1)).first + 4;
    return (struct cells){west, north, (int)(east - west), (int)(south - north)};
}
