#include "terrain/eroded/ground.h"

#include <string.h>

#include "terrain/eroded/overlay.h"
#include "terrain/eroded/sampling.h"
#include "terrain/eroded/surface.h"
#include "terrain/eroded/swell.h"

static double cell_for(const struct landform *landform, const struct window *window) {
    return erosion_cell(&landform->erosion, erosion_depth(&landform->erosion, window->spacing));
}

static struct window with_margin(const struct landform *landform, const struct window *window,
                                 int margin) {
    bool is_aligned = sampling_is_aligned(cell_for(landform, window), window);
    return window_grown(window, margin + (is_aligned ? 0 : EASING_HALO));
}

struct cells ground_cells(const struct landform *landform, const struct window *window,
                          int margin) {
    struct window grown = with_margin(landform, window, margin);
    bool swells =
        swell_remains(&landform->erosion, erosion_depth(&landform->erosion, window->spacing));
    return cells_grown(sampling_cells(cell_for(landform, window), &grown), swells ? SWELL_HALO : 0);
}

/* Soil has no detail as small as a cell, so a spline through the cells shows nothing of their grid.
 */
static struct grid grid_of(const struct ground_reading *ground, const float *cells) {
    bool is_sharp = erosion_is_fine(&ground->landform->erosion, ground->depth) &&
                    ground->window.spacing <= NEAREST_LEVEL * ground->cell;
    return (struct grid){is_sharp ? SPLINE_THROUGH : SPLINE_SMOOTH, ground->cell, .centred = true,
                         .cells = ground->level.cells, .samples = cells};
}

static float *pooled(const struct ground_reading *ground, const float *cells,
                     enum pooling pooling) {
    struct grid grid = grid_of(ground, cells);
    return SIMD(sampling_pool, &grid, pooling, &ground->window, ground->scratch);
}

static const float *smoothed(const struct ground_reading *ground, const float *cells) {
    if (ground->is_aligned)
        return pooled(ground, cells, POOL_LOWEST);
    struct grid grid = grid_of(ground, cells);
    float *samples = SCRATCH_ARRAY(ground->scratch, float, window_samples(&ground->window));
    SIMD(spline_fill, &grid, &ground->window, ground->scratch, samples);
    return samples;
}

static void read_surface(struct ground_reading *ground) {
    const struct level *level = &ground->level;
    size_t count = cells_count(level->cells);
    const float *heights =
        SIMD(swollen_heights, &ground->landform->erosion, ground->depth, level, ground->scratch);
    float *cells = SCRATCH_ARRAY(ground->scratch, float, count);
    SIMD(lake_surface, level->arrays[LAKE], heights, count, cells);
    ground->lakes = pooled(ground, cells, POOL_LOWEST);
    SIMD(level_surface, (float)ground->landform->shelf, level->arrays[SHORE], heights, count,
         cells);
    float *lowest = pooled(ground, cells, POOL_LOWEST);
    ground->surface = ground->is_aligned
                          ? lowest
                          : SIMD(sampling_ease, smoothed(ground, cells), ground->lakes, lowest,
                                 &ground->window, ground->scratch);
}

bool ground_read(struct ground_reading *ground, struct pyramid *pyramid,
                 const struct window *window, int margin, enum detail detail) {
    const struct landform *landform = pyramid->landform;
    int depth = erosion_depth(&landform->erosion, window->spacing);
    *ground = (struct ground_reading){landform, pyramid->workspace->scratch, .depth = depth,
                                      .cell = cell_for(landform, window),
                                      .window = with_margin(landform, window, margin)};
    ground->is_aligned = sampling_is_aligned(ground->cell, window);
    if (!pyramid_level(pyramid, depth, ground_cells(landform, window, margin), detail,
                       &ground->level))
        return false;
    read_surface(ground);
    return true;
}

const float *ground_highest(const struct ground_reading *ground, enum level_array array) {
    return pooled(ground, ground->level.arrays[array], POOL_HIGHEST);
}

const float *ground_smooth(const struct ground_reading *ground, enum level_array array) {
    return smoothed(ground, ground->level.arrays[array]);
}

/* Water stays as it is, and land stays land. */
const float *ground_overlaid(const struct ground_reading *ground) {
    struct ground_reading part = *ground;
    part.level.cells = sampling_cells(ground->cell, &ground->window);
    const float *cells = SIMD(overlay_of, &ground->landform->erosion, ground->depth, &ground->level,
                              part.level.cells, ground->scratch);
    if (!cells)
        return ground->surface;
    size_t count = window_samples(&ground->window);
    const float *added = smoothed(&part, cells),
                *sand = pooled(ground, ground->level.arrays[SAND], POOL_LOWEST);
    const float *landscapes = ground_landscapes(ground);
    float *overlaid = SCRATCH_ARRAY(ground->scratch, float, count);
    for (size_t i = 0; i < count; i++) {
        float own = ground->surface[i];
        bool is_open = sand[i] > 0 || landscapes[i] == LANDSCAPE_VOLCANOES;
        overlaid[i] =
            is_open && own > 0 && own != ground->lakes[i] ? MAX(own + added[i], own / 4) : own;
    }
    return overlaid;
}

const float *ground_landscapes(const struct ground_reading *ground) {
    size_t count = cells_count(ground->level.cells);
    float *cells = SCRATCH_ARRAY(ground->scratch, float, count);
    for (size_t i = 0; i < count; i++) {
        bool has_dunes = ground->level.arrays[SAND][i] > DUNES_START / 2;
        cells[i] =
            (float)(has_dunes ? LANDSCAPE_DUNES : level_landscape(&ground->level, (ptrdiff_t)i));
    }
    return pooled(ground, cells, POOL_HIGHEST);
}

void ground_crop(const struct ground_reading *ground, const float *samples,
                 const struct window *window, float *cropped) {
    ptrdiff_t width = ground->window.width, margin = (width - window->width) / 2;
    for (ptrdiff_t j = 0; j < window->height; j++)
        memcpy(cropped + j * window->width, samples + (j + margin) * width + margin,
               sizeof(float) * (size_t)window->width);
}
