/* The spline is separable: each row of the grid is stretched to the window's columns once, then
 * four such rows blend into each row of the result. */
#include "base/spline.h"

/* Every column's taps, as one array for each member so that they vectorise. */
struct columns {
    int count;
    int32_t *first;
    float *before, *after, *beyond; /* weights 0, 2 and 3 */
    bool consecutive;               /* each column starts one cell after the last */
};

/* Weighs differences from one sample, so that the weights' rounding cannot ripple level ground. */
SIMD_INLINE float blend(float before, float after, float beyond, float a, float b, float c,
                        float d) {
    return b + (before * (a - b) + after * (c - b) + beyond * (d - b));
}

static struct columns place_columns(const struct grid *grid, const struct window *window,
                                    struct scratch *scratch) {
    int count = window->width;
    struct columns columns = {count,
                              SCRATCH_ARRAY(scratch, int32_t, count),
                              SCRATCH_ARRAY(scratch, float, count),
                              SCRATCH_ARRAY(scratch, float, count),
                              SCRATCH_ARRAY(scratch, float, count),
                              true};
    for (int i = 0; i < count; i++) {
        struct spline_taps taps = spline_taps_at(grid, window_x(window, i));
        columns.first[i] = (int32_t)(taps.first - grid->cells.x);
        columns.before[i] = taps.weights[0];
        columns.after[i] = taps.weights[2];
        columns.beyond[i] = taps.weights[3];
        columns.consecutive &= columns.first[i] == columns.first[0] + i;
    }
    return columns;
}

SIMD_INLINE void stretch(const float *restrict row, const struct columns *columns, bool consecutive,
                         float *restrict out) {
    for (int i = 0; i < columns->count; i++) {
        const float *at = row + (consecutive ? columns->first[0] + i : columns->first[i]);
        out[i] = blend(columns->before[i], columns->after[i], columns->beyond[i], at[0], at[1],
                       at[2], at[3]);
    }
}

static void blend_rows(struct spline_taps taps, const float *restrict rows, int width,
                       float *restrict samples) {
    const float *a = rows + taps.first % 4 * width, *b = rows + (taps.first + 1) % 4 * width;
    const float *c = rows + (taps.first + 2) % 4 * width, *d = rows + (taps.first + 3) % 4 * width;
    for (int i = 0; i < width; i++)
        samples[i] =
            blend(taps.weights[0], taps.weights[2], taps.weights[3], a[i], b[i], c[i], d[i]);
}

void SIMD_DEFINE(spline_fill)(const struct grid *grid, const struct window *window,
                              struct scratch *scratch, float *samples) {
    size_t mark = scratch->used;
    int width = window->width;
    struct columns columns = place_columns(grid, window, scratch);
    float *rows = SCRATCH_ARRAY(scratch, float, 4 * width); /* the grid's row n is in slot n % 4 */
    int64_t held[4] = {-1, -1, -1, -1};
    for (int j = 0; j < window->height; j++, samples += width) {
        struct spline_taps taps = spline_taps_at(grid, window_y(window, j));
        taps.first -= grid->cells.y;
        for (int64_t row = taps.first; row < taps.first + 4; row++) {
            const float *from = grid->samples + row * grid->cells.width;
            if (held[row % 4] != row && columns.consecutive)
                stretch(from, &columns, true, rows + row % 4 * width);
            else if (held[row % 4] != row)
                stretch(from, &columns, false, rows + row % 4 * width);
            held[row % 4] = row;
        }
        blend_rows(taps, rows, width, samples);
    }
    scratch_rewind(scratch, mark);
}
