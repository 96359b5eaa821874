#include "terrain/eroded/moisture.h"

#include "terrain/eroded/rain.h"
#include "terrain/eroded/root.h"
#include "terrain/plain_layers.h"
#include "terrain/range.h"

/* The share of the moisture that is patchy noise, below the root's cells. */
#define MOISTURE_PATCHES 0.35F

/* With no wind to follow: drier inland, and by latitude as far as the spacing can show it. */
static bool guess_rain(const struct landform *landform, const struct window *window,
                       const struct workspace *workspace, float *rain) {
    const struct climate *climate = &landform->climate;
    double extent = landform->world->extent, shown = detail_weight(extent / 4 / window->spacing);
    float *shore = SCRATCH_ARRAY(workspace->scratch, float, window_samples(window));
    if (!landform->shore(landform->world, window, workspace, shore))
        return false;
    for (int j = 0; j < window->height; j++) {
        double south = (landform_across(window_y(window, j), extent) + 1) / 2;
        double belt = climate->by_latitude ? 1 + shown * (climate->by_latitude(south) - 1) : 1;
        for (int at = j * window->width; at < (j + 1) * window->width; at++)
            rain[at] = (float)(climate->wetness * belt) * SEA_MOISTURE *
                       (1 - 0.4F * smooth_step(-0.1F, 0.4F, shore[at]));
    }
    return true;
}

bool moisture_fill(const struct landform *landform, const struct window *window,
                   const struct workspace *workspace, float *samples) {
    size_t count = window_samples(window);
    float *patches = SCRATCH_ARRAY(workspace->scratch, float, count);
    moisture_patches(landform->world->seed, 4 * landform->erosion.root_cell, 0.62, window,
                     workspace->scratch, patches);
    if (landform_is_simulated(landform, window->spacing)) {
        struct grid grid = {SPLINE_SMOOTH, landform->erosion.root_cell, .centred = true};
        grid.cells = spline_support(&grid, window);
        float *rain = SCRATCH_ARRAY(workspace->scratch, float, cells_count(grid.cells));
        if (!root_moisture(landform, workspace, grid.cells, rain))
            return false;
        grid.samples = rain;
        SIMD(spline_fill, &grid, window, workspace->scratch, samples);
    } else if (!guess_rain(landform, window, workspace, samples)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        float rain = CLAMP(samples[i], 0.0F, 1.0F);
        samples[i] = rain + MOISTURE_PATCHES * 2 * (patches[i] - 0.5F) * rain * (1 - rain);
    }
    return true;
}
