/* Smooth values between the samples of a grid, by cubic spline.
 *
 * A result depends on its position alone, never on the window or on how much of the grid is held.
 * Stateless. A grid borrows its samples.
 */
#pragma once

#include <stdbool.h>

#include "base/cells.h"
#include "base/scratch.h"
#include "base/simd.h"

enum spline {
    SPLINE_SMOOTH,  /* a B-spline: it never overshoots, and passes near its samples */
    SPLINE_THROUGH, /* Catmull-Rom: it passes through them */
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
