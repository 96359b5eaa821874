/* Smooth values between the samples of a coarse grid, by cubic B-spline.
 *
 * The spline has no creases and never overshoots, and it passes near its samples rather than
 * through them. A result depends on its position alone, never on the window. Stateless.
 */
#pragma once

#include "base/scratch.h"
#include "base/simd.h"
#include "base/window.h"

/* The part of the grid of whole multiples of `spacing` that the spline reads for a window. */
struct window spline_support(const struct window *window, double spacing);

/* Fills `window` from the samples of its support. */
typedef void spline_fill_kernel(const struct window *support, const float *coarse,
                                const struct window *window, struct scratch *scratch,
                                float *samples);
SIMD_DECLARE(spline_fill);

/* The four samples around a position on one axis, and their weights. */
struct spline_taps {
    int64_t first;
    float weights[4];
};

/* `position` is in units of the coarse spacing. */
static inline struct spline_taps spline_taps_at(double position) {
    double cell = floor(position);
    float t = (float)(position - cell), s = 1 - t;
    return (struct spline_taps){(int64_t)cell - 1,
                                {s * s * s / 6, (t * t * (3 * t - 6) + 4) / 6,
                                 (s * s * (3 * s - 6) + 4) / 6, t * t * t / 6}};
}

/* Weighs differences from one sample, so that the weights' rounding cannot ripple level ground. */
SIMD_INLINE float spline_blend(const float weights[4], float a, float b, float c, float d) {
    return b + (weights[0] * (a - b) + weights[2] * (c - b) + weights[3] * (d - b));
}
