#include "terrain/eroded/eroded.h"

#include "base/samples.h"
#include "terrain/eroded/carry.h"
#include "terrain/eroded/moisture.h"
#include "terrain/eroded/paint.h"
#include "terrain/eroded/pyramid.h"
#include "terrain/eroded/surface.h"
#include "terrain/range.h"

/* A window goes in blocks of at most this many samples a side, which bounds the scratch. */
enum { BLOCK = 384 };

static struct grid grid_for(const struct landform *landform, int depth, double spacing) {
    double cell = ldexp(landform->erosion.root_cell, -depth);
    return (struct grid){spacing > NEAREST_LEVEL * cell ? SPLINE_SMOOTH : SPLINE_THROUGH, cell,
                         .centred = true};
}

static bool fill_shape(struct pyramid *pyramid, const struct window *window, float *samples) {
    const struct landform *landform = pyramid->landform;
    struct scratch *scratch = pyramid->workspace->scratch;
    size_t count = window_samples(window);
    float *shore = SCRATCH_ARRAY(scratch, float, count);
    float *height = SCRATCH_ARRAY(scratch, float, count);
    if (!landform_shape(landform, window, pyramid->workspace, shore, height))
        return false;
    SIMD(level_surface, (float)landform->shelf, shore, height, count, samples);
    return true;
}

static bool fill_surface(struct pyramid *pyramid, const struct window *window, float *samples) {
    const struct landform *landform = pyramid->landform;
    struct scratch *scratch = pyramid->workspace->scratch;
    int depth = landform_depth(landform, window->spacing);
    struct grid grid = grid_for(landform, depth, window->spacing);
    struct level level;
    grid.cells = spline_support(&grid, window);
    if (!pyramid_level(pyramid, depth, grid.cells, false, &level))
        return false;
    float *surface = SCRATCH_ARRAY(scratch, float, cells_count(grid.cells));
    for (int j = 0; j < grid.cells.height; j++) {
        ptrdiff_t at = cells_index(level.cells, grid.cells.x, grid.cells.y + j);
        SIMD(level_surface, (float)landform->shelf, level.arrays[SHORE] + at,
             level.arrays[HEIGHT] + at, (size_t)grid.cells.width, surface + j * grid.cells.width);
    }
    grid.samples = surface;
    SIMD(spline_fill, &grid, window, scratch, samples);
    return true;
}

static bool fill_elevation(struct pyramid *pyramid, const struct window *window, float *samples) {
    const struct landform *landform = pyramid->landform;
    const struct world *world = landform->world;
    if (!(landform_is_simulated(landform, window->spacing) ? fill_surface
                                                           : fill_shape)(pyramid, window, samples))
        return false;
    SIMD(range_apply_split, (float)world->min_elevation, (float)world->max_elevation, samples,
         window_samples(window));
    return true;
}

/* Flow is not smooth, so each sample takes the cell that it lies in. */
static bool fill_flow(struct pyramid *pyramid, const struct window *window, float *samples) {
    const struct landform *landform = pyramid->landform;
    struct scratch *scratch = pyramid->workspace->scratch;
    if (!landform_is_simulated(landform, window->spacing)) {
        SIMD(samples_set, samples, window_samples(window), 0);
        return true;
    }
    int depth = landform_depth(landform, window->spacing);
    struct grid grid = grid_for(landform, depth, window->spacing);
    struct level level;
    if (!pyramid_level(pyramid, depth, cells_grown(spline_support(&grid, window), CARRY_HALO), true,
                       &level))
        return false;
    const float *flow = SIMD(carry_flow, &level, scratch);
    float cell_km2 = (float)(grid.spacing * grid.spacing / 1e6);
    int64_t *columns = SCRATCH_ARRAY(scratch, int64_t, window->width);
    for (int i = 0; i < window->width; i++)
        columns[i] = (int64_t)floor(window_x(window, i) / grid.spacing);
    for (int j = 0; j < window->height; j++) {
        int64_t row = (int64_t)floor(window_y(window, j) / grid.spacing);
        for (int i = 0; i < window->width; i++)
            *samples++ = cell_km2 * flow[cells_index(level.cells, columns[i], row)];
    }
    return true;
}

/* Rivers come from the level above the pixels', where their curves have room to be smooth. */
static bool fill_rivers(struct pyramid *pyramid, const struct window *window, double pixel,
                        float *distances) {
    const struct landform *landform = pyramid->landform;
    struct scratch *scratch = pyramid->workspace->scratch;
    size_t count = window_samples(window);
    if (!landform_is_simulated(landform, window->spacing) ||
        !landform_is_simulated(landform, pixel)) {
        SIMD(samples_set, distances, count, RIVER_DISTANCE_REACH);
        return true;
    }
    int depth = landform_depth(landform, 2 * MAX(pixel, window->spacing));
    struct grid grid = {SPLINE_SMOOTH, ldexp(landform->erosion.root_cell, -depth), .centred = true};
    struct cells drawn = cells_grown(spline_support(&grid, window), pen_margin());
    struct level level;
    if (!pyramid_level(pyramid, depth, cells_grown(drawn, BEND_STEPS), true, &level))
        return false;
    grid.cells = level.cells;
    grid.samples = level.arrays[BANK];
    SIMD(spline_fill, &grid, window, scratch, distances);
    float samples_per_cell = (float)(grid.spacing / window->spacing);
    for (size_t i = 0; i < count; i++)
        distances[i] = MIN(distances[i] * MAX(samples_per_cell, 1.0F), RIVER_DISTANCE_REACH);
    struct pen pen = {&landform->erosion, grid.spacing, pixel, landform->least_river};
    pen_draw(&pen, pen_bends(&pen, &level, drawn, scratch), window, distances);
    return true;
}

/* Cuts a side into the fewest equal parts that fit a block. */
static int block_side(int side) {
    int parts = (side + BLOCK - 1) / BLOCK;
    return (side + parts - 1) / parts;
}

/* The elevations go first, since the other layers can use a level built on the way to them. */
static bool fill_block(const struct landform *landform, const struct field *field,
                       bool is_one_of_many, const struct workspace *workspace) {
    const struct window *window = &field->window;
    float *const *samples = field->samples;
    struct pyramid pyramid = {landform, workspace, is_one_of_many};
    return (!samples[LAYER_ELEVATION] ||
            fill_elevation(&pyramid, window, samples[LAYER_ELEVATION])) &&
           (!samples[LAYER_RIVERS] ||
            fill_rivers(&pyramid, window, field->pixel, samples[LAYER_RIVERS])) &&
           (!samples[LAYER_FLOW] || fill_flow(&pyramid, window, samples[LAYER_FLOW])) &&
           (!samples[LAYER_MOISTURE] || moisture_fill(&pyramid, window, samples[LAYER_MOISTURE]));
}

bool eroded_fill(const struct world *world, const struct field *field,
                 const struct workspace *workspace) {
    const struct window *window = &field->window;
    struct landform landform = world->algorithm->landform(world);
    int width = block_side(window->width), height = block_side(window->height);
    if (width == window->width && height == window->height)
        return fill_block(&landform, field, field->is_one_of_many, workspace);
    size_t mark = workspace->scratch->used;
    for (int y = 0; y < window->height; y += height) {
        for (int x = 0; x < window->width; x += width) {
            struct field block = {window_part(window, x, y, MIN(width, window->width - x),
                                              MIN(height, window->height - y)),
                                  field->layers & ERODED_LAYERS, field->pixel};
            field_take_memory(&block, workspace->scratch);
            if (!fill_block(&landform, &block, true, workspace))
                return false;
            field_copy(&block, block.layers, &block.window, field);
            scratch_rewind(workspace->scratch, mark);
        }
    }
    return true;
}

static const struct {
    double scale;     /* over a short distance, in the steepest rise across it */
    double levelling; /* beyond a hillside, it grows as the distance to the power of 1 less this */
} relief = {
    .scale = 4.4,
    .levelling = 0.9,
};

/* In the mountains. Relief grows with distance up to the length of a hillside, and then slowly. */
double eroded_relief(const struct world *world, double fine, double coarse) {
    struct erosion erosion = world->algorithm->landform(world).erosion;
    double hillsides = coarse / erosion.hillslope;
    (void)fine;
    return relief.scale * world->max_elevation * erosion.steepest * hillsides /
           (1 + pow(hillsides, relief.levelling));
}

static const struct {
    double shape_sample; /* seconds for a sample that is not simulated */
    int shape_row;       /* and what a row of them costs besides, in samples */
    double cell;         /* seconds for a cell of any level */
    double squares_kept; /* in a row, that stay in the memo store */
} costs = {
    .shape_sample = 1.5e-7,
    .shape_row = 64,
    .cell = 2.5e-8,
    .squares_kept = 8,
};

struct cost eroded_cost(const struct world *world, const struct window *window) {
    const struct landform described = world->algorithm->landform(world), *landform = &described;
    double square_seconds = landform->square_seconds;
    if (!landform_is_simulated(landform, window->spacing))
        return (struct cost){.fill = costs.shape_sample * (window->width + costs.shape_row) *
                                     window->height};
    struct window block =
        window_part(window, 0, 0, block_side(window->width), block_side(window->height));
    int depth = landform_depth(landform, window->spacing);
    struct grid grid = grid_for(landform, depth, window->spacing);
    double blocks = (double)window_samples(window) / (double)window_samples(&block);
    double across = window->width * window->spacing / landform->world->extent;
    double down = window->height * window->spacing / landform->world->extent;
    /* A row of very many squares will not stay in the memo store from one strip to the next. */
    return (struct cost){costs.cell * blocks *
                                 pyramid_work(depth, spline_support(&grid, &block), blocks > 1) +
                             (across > costs.squares_kept ? across * square_seconds : 0),
                         (across + 1) * (down + 1) * square_seconds};
}
