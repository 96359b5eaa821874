#include "terrain/eroded/history.h"

#include "base/samples.h"
#include "terrain/eroded/history_cells.h"

/* They come from the level above the samples', which the ground has built already. */
bool history_fill(struct pyramid *pyramid, const struct field *field) {
    const struct landform *landform = pyramid->landform;
    const struct window *window = &field->window;
    struct scratch *scratch = pyramid->workspace->scratch;
    if (!landform_is_simulated(landform, window->spacing)) {
        EACH_LAYER (layer, field->layers & HISTORY_LAYERS)
            SIMD(samples_set, field->samples[layer], window_samples(window), 0);
        return true;
    }
    int depth = landform_depth(landform, 2 * window->spacing);
    struct grid grid = {SPLINE_SMOOTH, erosion_cell(&landform->erosion, depth), .centred = true};
    struct level level;
    grid.cells = spline_support(&grid, window);
    if (!pyramid_level(pyramid, depth, grid.cells, DETAIL_PARENT, &level))
        return false;
    float *cells = SCRATCH_ARRAY(scratch, float, cells_count(grid.cells));
    grid.samples = cells;
    EACH_LAYER (layer, field->layers & HISTORY_LAYERS) {
        SIMD(history_cells, landform, &level, grid.cells, layer, window->spacing, cells);
        grid.spline = layer == LAYER_SHELTER ? SPLINE_THROUGH : SPLINE_SMOOTH;
        SIMD(spline_fill, &grid, window, scratch, field->samples[layer]);
    }
    return true;
}
