/* The spline is separable: each coarse row is widened once, then four such rows blend into each
 * row of the result. */
#include "base/spline.h"

static void widen(const float *restrict coarse, const struct spline_taps *restrict columns,
                  int width, float *restrict wide) {
    for (int i = 0; i < width; i++) {
        const float *at = coarse + columns[i].first;
        wide[i] = spline_blend(columns[i].weights, at[0], at[1], at[2], at[3]);
    }
}

static void blend_rows(struct spline_taps taps, const float *restrict rows, int width,
                       float *restrict samples) {
    const float *a = rows + taps.first % 4 * width, *b = rows + (taps.first + 1) % 4 * width;
    const float *c = rows + (taps.first + 2) % 4 * width, *d = rows + (taps.first + 3) % 4 * width;
    for (int i = 0; i < width; i++)
        samples[i] = spline_blend(taps.weights, a[i], b[i], c[i], d[i]);
}

void SIMD_DEFINE(spline_fill)(const struct window *support, const float *coarse,
                              const struct window *window, struct scratch *scratch,
                              float *samples) {
    size_t mark = scratch->used;
    int width = window->width;
    struct spline_taps *columns = SCRATCH_ARRAY(scratch, struct spline_taps, width);
    for (int i = 0; i < width; i++) {
        columns[i] = spline_taps_at(window_x(window, i) / support->spacing);
        columns[i].first -= support->x_ticks / WINDOW_TICKS;
    }
    float *rows = SCRATCH_ARRAY(scratch, float, 4 * width); /* coarse row n is in slot n % 4 */
    int64_t next = 0;
    for (int j = 0; j < window->height; j++, samples += width) {
        struct spline_taps taps = spline_taps_at(window_y(window, j) / support->spacing);
        taps.first -= support->y_ticks / WINDOW_TICKS;
        for (next = next > taps.first ? next : taps.first; next < taps.first + 4; next++)
            widen(coarse + next * support->width, columns, width, rows + next % 4 * width);
        blend_rows(taps, rows, width, samples);
    }
    scratch_rewind(scratch, mark);
}
