#include "terrain/eroded/sampling.h"

#include "terrain/eroded/sheet.h"

static const struct {
    float farthest; /* the share of the way to another sample's height that one pass may go */
    float shoal;    /* the least share of its lowest cell's depth that a sample of sea keeps */
} easing = {
    .farthest = 0.48F,
    .shoal = 0.25F,
};

/* The first cell of each of `count` samples and of one more, counted from `origin`. Far out,
 * rounding could leave a sample no cell, and then it shares the next one's. */
static int32_t *first_cells(int64_t ticks, int count, double ratio, int64_t origin,
                            struct scratch *scratch) {
    int32_t *first = SCRATCH_ARRAY(scratch, int32_t, count + 1);
    for (int64_t i = 0; i <= count; i++) {
        int64_t border = ticks + i * WINDOW_TICKS - WINDOW_TICKS / 2;
        first[i] = (int32_t)((int64_t)ceil((double)border / WINDOW_TICKS * ratio - 0.5) - origin);
    }
    return first;
}

static void pool_row(const float *restrict cells, const int32_t *restrict first, int widest,
                     float sign, int count, float *restrict samples) {
    for (int i = 0; i < count; i++)
        samples[i] = cells[first[i]];
    for (int n = 1; n < widest; n++)
        for (int i = 0; i < count; i++)
            samples[i] = MIN(samples[i], cells[first[i] + (first[i] + n < first[i + 1] ? n : 0)]);
    for (int i = 0; i < count; i++)
        samples[i] *= sign;
}

float *SIMD_DEFINE(sampling_pool)(const struct grid *grid, enum pooling pooling,
                                  const struct window *window, struct scratch *scratch) {
    float *samples = SCRATCH_ARRAY(scratch, float, window_samples(window));
    struct cells cells = grid->cells;
    double ratio = window->spacing / grid->spacing;
    float sign = pooling == POOL_LOWEST ? 1 : -1;
    const int32_t *columns = first_cells(window->x_ticks, window->width, ratio, cells.x, scratch);
    const int32_t *rows = first_cells(window->y_ticks, window->height, ratio, cells.y, scratch);
    float *restrict line = SCRATCH_ARRAY(scratch, float, cells.width);
    for (ptrdiff_t j = 0; j < window->height; j++) {
        const float *restrict row = grid->samples + (ptrdiff_t)rows[j] * cells.width;
        if (ratio == 1) {
            memcpy(samples + j * window->width, row + columns[0],
                   sizeof(float) * (size_t)window->width);
            continue;
        }
        for (int i = 0; i < cells.width; i++)
            line[i] = sign * row[i];
        for (ptrdiff_t n = 1; n < rows[j + 1] - rows[j]; n++)
            for (int i = 0; i < cells.width; i++)
                line[i] = MIN(line[i], sign * row[n * cells.width + i]);
        pool_row(line, columns, (int)ceil(ratio + 0.1), sign, window->width,
                 samples + j * window->width);
    }
    return samples;
}

/* Level ground has no way down to keep, so it stays as it is, and so does all around it. */
static void ease(struct sheet *sheet, const int32_t *restrict ways, const float *restrict smooth,
                 const float *restrict lakes, const float *restrict heights,
                 float *restrict eased) {
    struct span span = next_pass(sheet);
    ptrdiff_t width = sheet->width;
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float own = heights[i], up = INFINITY, step, shore = 0;
#define LOOK(way, offset, nearness)                                                                \
    step = heights[i + (offset)] - own;                                                            \
    step = ((ways[i + (offset)] == ((way) ^ 4)) | (step == 0)) ? step : INFINITY;                  \
    up = MIN(up, step);                                                                            \
    shore = MAX(shore, lakes[i + (offset)] <= own ? lakes[i + (offset)] : 0);
        EACH_WAY(LOOK)
        float down = own - MAX(downstream_of(&heights[i], ways[i], width), shore);
        float grain = GRAIN * own;
        float lowest = MIN(grain - easing.farthest * down, 0.0F);
        float highest = MAX(easing.farthest * up - grain, 0.0F);
        float moved = own + CLAMP(smooth[i] - own, lowest, highest);
        eased[i] = ((own > 0) & (lakes[i] != own)) ? moved : own;
    }
}

float *SIMD_DEFINE(sampling_ease)(const float *smooth, const float *lakes, float *heights,
                                  const struct window *window, struct scratch *scratch) {
    struct sheet sheet = {window->width, (ptrdiff_t)window_samples(window)};
    float *floor = SCRATCH_ARRAY(scratch, float, sheet.count);
    float *other = SCRATCH_ARRAY(scratch, float, sheet.count);
    for (ptrdiff_t i = 0; i < sheet.count; i++) {
        floor[i] = MIN(smooth[i], heights[i] * easing.shoal);
        other[i] = heights[i] = MAX(heights[i], 0.0F);
    }
    const int32_t *ways = steepest_ways(&sheet, heights, scratch);
    for (int pass = 0; pass < EASING_PASSES; pass++) {
        float *from = heights;
        ease(&sheet, ways, smooth, lakes, from, heights = other);
        other = from;
    }
    for (ptrdiff_t i = 0; i < sheet.count; i++)
        heights[i] = heights[i] > 0 ? heights[i] : floor[i];
    return heights;
}

const float *SIMD_DEFINE(sampling_fill_pits)(const float *restrict heights,
                                             const struct window *window, struct scratch *scratch) {
    struct sheet sheet = {window->width, (ptrdiff_t)window_samples(window)};
    float *restrict filled = SCRATCH_ARRAY(scratch, float, sheet.count);
    struct span span = next_pass(&sheet);
    ptrdiff_t width = sheet.width;
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float lowest = INFINITY;
#define LOWER(way, offset, nearness) lowest = MIN(lowest, heights[i + (offset)]);
        EACH_WAY(LOWER)
        filled[i] = heights[i] > 0 ? MAX(heights[i], lowest) : heights[i];
    }
    return filled;
}
