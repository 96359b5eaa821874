#include "terrain/eroded/moisture.h"

#include "base/samples.h"
#include "terrain/eroded/rain.h"
#include "terrain/eroded/root.h"
#include "terrain/ramp.h"
#include "terrain/range.h"

static const struct {
    double belts;       /* of climate, along a square */
    float drier;        /* the share of the rain that is lost inland */
    struct ramp inland; /* in SHORE */
} guess = {
    .belts = 4,
    .drier = 0.4F,
    .inland = {-0.1F, 0.4F},
};

/* With no wind to follow: drier inland, and by latitude as far as the spacing can show it. */
static bool guess_rain(const struct landform *landform, const struct window *window,
                       const struct workspace *workspace, float *rain) {
    const struct climate *climate = &landform->climate;
    double extent = landform->world->extent,
           shown = detail_weight(extent / guess.belts / window->spacing);
    struct land_shape shape = shape_in_scratch(window_samples(window), workspace->scratch);
    if (!landform_shape(landform, window, workspace, &shape))
        return false;
    for (int j = 0; j < window->height; j++) {
        double south = (landform_across(window_y(window, j), extent) + 1) / 2;
        double belt = climate->by_latitude ? 1 + shown * (climate->by_latitude(south) - 1) : 1;
        for (int at = j * window->width; at < (j + 1) * window->width; at++)
            rain[at] = (float)(climate->wetness * belt) * SEA_MOISTURE *
                       (1 - guess.drier * smooth_step(guess.inland, shape.shore[at]));
    }
    return true;
}

static bool read_rain(const struct landform *landform, const struct window *window,
                      const struct workspace *workspace, float *rain) {
    struct grid grid = {SPLINE_SMOOTH, landform->erosion.root_cell, .centred = true};
    grid.cells = spline_support(&grid, window);
    float *cells = SCRATCH_ARRAY(workspace->scratch, float, cells_count(grid.cells));
    if (!root_moisture(landform, workspace, grid.cells, cells))
        return false;
    grid.samples = cells;
    SIMD(spline_fill, &grid, window, workspace->scratch, rain);
    return true;
}

/* From the level above the samples', which a picture has built already. */
static bool read_shelter(struct pyramid *pyramid, const struct window *window, float *shelter) {
    const struct landform *landform = pyramid->landform;
    int depth = landform_depth(landform, 2 * window->spacing);
    if (depth == 0) {
        SIMD(samples_set, shelter, window_samples(window), 0);
        return true;
    }
    struct grid grid = {SPLINE_THROUGH, erosion_cell(&landform->erosion, depth), .centred = true};
    struct level level;
    if (!pyramid_level(pyramid, depth, spline_support(&grid, window), DETAIL_PARENT, &level))
        return false;
    grid.cells = level.cells;
    grid.samples = level.arrays[SHELTER];
    SIMD(spline_fill, &grid, window, pyramid->workspace->scratch, shelter);
    return true;
}

bool moisture_fill(struct pyramid *pyramid, const struct window *window, float *samples) {
    const struct landform *landform = pyramid->landform;
    struct scratch *scratch = pyramid->workspace->scratch;
    size_t count = window_samples(window);
    float *shelter = SCRATCH_ARRAY(scratch, float, count);
    bool rained = landform_is_simulated(landform, window->spacing)
                      ? read_rain(landform, window, pyramid->workspace, samples)
                      : guess_rain(landform, window, pyramid->workspace, samples);
    if (!rained || !read_shelter(pyramid, window, shelter))
        return false;
    SIMD(moisture_vary, shelter, count, samples);
    return true;
}
