#include "base/spline.h"

struct window spline_support(const struct window *window, double spacing) {
    int64_t west = spline_taps_at(window_x(window, 0) / spacing).first;
    int64_t north = spline_taps_at(window_y(window, 0) / spacing).first;
    int64_t east = spline_taps_at(window_x(window, window->width - 1) / spacing).first + 4;
    int64_t south = spline_taps_at(window_y(window, window->height - 1) / spacing).first + 4;
    return (struct window){west * WINDOW_TICKS, north * WINDOW_TICKS, spacing, (int)(east - west),
                           (int)(south - north)};
}
