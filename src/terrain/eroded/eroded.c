#include "terrain/eroded/eroded.h"

#include <string.h>

#include "base/samples.h"
#include "terrain/eroded/pyramid.h"
#include "terrain/eroded/rain.h"
#include "terrain/eroded/rivers.h"
#include "terrain/eroded/root.h"
#include "terrain/plain_layers.h"
#include "terrain/range.h"

/* A window goes in blocks of at most this many samples a side, which bounds the scratch. */
enum { BLOCK = 384 };

/* A spacing of more root cells than this would need many squares for few samples. It gets the shape
 * as it is before any simulation. */
#define COARSEST_SIMULATED 2.9

/* The share of the moisture that is patchy noise, below the root's cells. */
#define MOISTURE_PATCHES 0.35F

static bool is_simulated(const struct landform *landform, double spacing) {
    return spacing <= COARSEST_SIMULATED * landform->erosion.root_cell;
}

/* The level whose cells are nearest the spacing. From the root down, a tile's pixels are exactly
 * its cells. */
static int depth_for(const struct landform *landform, double spacing) {
    int depth = 0;
    while (ldexp(landform->erosion.root_cell, -depth) > 1.42 * MAX(spacing, WINDOW_MIN_SPACING))
        depth++;
    return depth;
}

static struct grid grid_for(const struct landform *landform, int depth, double spacing) {
    double cell = ldexp(landform->erosion.root_cell, -depth);
    return (struct grid){spacing > 1.42 * cell ? SPLINE_SMOOTH : SPLINE_THROUGH, cell,
                         .centred = true};
}

static bool fill_shape(const struct landform *landform, const struct window *window,
                       const struct workspace *workspace, float *samples) {
    size_t count = window_samples(window);
    float *shore = SCRATCH_ARRAY(workspace->scratch, float, count);
    float *height = SCRATCH_ARRAY(workspace->scratch, float, count);
    if (!landform->shape(landform->world, window, workspace, shore, height))
        return false;
    SIMD(level_surface, (float)landform->shelf, shore, height, count, samples);
    return true;
}

static bool fill_surface(const struct landform *landform, const struct window *window,
                         const struct workspace *workspace, float *samples) {
    int depth = depth_for(landform, window->spacing);
    struct grid grid = grid_for(landform, depth, window->spacing);
    struct level level;
    grid.cells = spline_support(&grid, window);
    if (!pyramid_build(landform, depth, grid.cells, false, workspace, &level))
        return false;
    float *surface = SCRATCH_ARRAY(workspace->scratch, float, cells_count(grid.cells));
    for (int j = 0; j < grid.cells.height; j++) {
        ptrdiff_t at = cells_index(level.cells, grid.cells.x, grid.cells.y + j);
        SIMD(level_surface, (float)landform->shelf, level.arrays[SHORE] + at,
             level.arrays[HEIGHT] + at, (size_t)grid.cells.width, surface + j * grid.cells.width);
    }
    grid.samples = surface;
    SIMD(spline_fill, &grid, window, workspace->scratch, samples);
    return true;
}

static bool fill_elevation(const struct landform *landform, const struct window *window,
                           double pixel, const struct workspace *workspace, float *samples) {
    (void)pixel;
    const struct world *world = landform->world;
    if (!(is_simulated(landform, window->spacing) ? fill_surface : fill_shape)(landform, window,
                                                                               workspace, samples))
        return false;
    SIMD(range_apply_split, (float)world->min_elevation, (float)world->max_elevation, samples,
         window_samples(window));
    return true;
}

/* Flow is not smooth, so each sample takes the cell that it lies in. */
static bool fill_flow(const struct landform *landform, const struct window *window, double pixel,
                      const struct workspace *workspace, float *samples) {
    (void)pixel;
    if (!is_simulated(landform, window->spacing)) {
        SIMD(samples_set, samples, window_samples(window), 0);
        return true;
    }
    int depth = depth_for(landform, window->spacing);
    struct grid grid = grid_for(landform, depth, window->spacing);
    struct level level;
    if (!pyramid_build(landform, depth,
                       cells_grown(spline_support(&grid, window), LEVEL_CARRY_HALO), true,
                       workspace, &level))
        return false;
    SIMD(level_carry_flow, &level, workspace->scratch);
    float cell_km2 = (float)(grid.spacing * grid.spacing / 1e6);
    int64_t *columns = SCRATCH_ARRAY(workspace->scratch, int64_t, window->width);
    for (int i = 0; i < window->width; i++)
        columns[i] = (int64_t)floor(window_x(window, i) / grid.spacing);
    for (int j = 0; j < window->height; j++) {
        int64_t row = (int64_t)floor(window_y(window, j) / grid.spacing);
        for (int i = 0; i < window->width; i++)
            *samples++ = cell_km2 * level.arrays[AREA][cells_index(level.cells, columns[i], row)];
    }
    return true;
}

/* With no wind to follow: drier inland, and by latitude as far as the spacing can show it. */
static bool guess_rain(const struct landform *landform, const struct window *window,
                       const struct workspace *workspace, float *rain) {
    const struct climate *climate = &landform->climate;
    double extent = landform->world->extent, shown = detail_weight(extent / 4 / window->spacing);
    float *shore = SCRATCH_ARRAY(workspace->scratch, float, window_samples(window));
    if (!landform->shape(landform->world, window, workspace, shore, rain))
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

static bool fill_moisture(const struct landform *landform, const struct window *window,
                          double pixel, const struct workspace *workspace, float *samples) {
    (void)pixel;
    size_t count = window_samples(window);
    float *patches = SCRATCH_ARRAY(workspace->scratch, float, count);
    moisture_patches(landform->world->seed, 4 * landform->erosion.root_cell, 0.62, window,
                     workspace->scratch, patches);
    if (is_simulated(landform, window->spacing)) {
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

/* Rivers come from the level above the pixels', where their curves have room to be smooth. */
static bool fill_rivers(const struct landform *landform, const struct window *window, double pixel,
                        const struct workspace *workspace, float *distances) {
    size_t count = window_samples(window);
    if (!is_simulated(landform, window->spacing) || !is_simulated(landform, pixel)) {
        SIMD(samples_set, distances, count, RIVER_DISTANCE_REACH);
        return true;
    }
    int depth = depth_for(landform, 2 * MAX(pixel, window->spacing));
    struct grid grid = {SPLINE_SMOOTH, ldexp(landform->erosion.root_cell, -depth), .centred = true};
    struct cells drawn = cells_grown(spline_support(&grid, window), RIVERS_MARGIN);
    struct level level;
    if (!pyramid_build(landform, depth, cells_grown(drawn, 2), true, workspace, &level))
        return false;
    grid.cells = level.cells;
    grid.samples = level.arrays[BANK];
    SIMD(spline_fill, &grid, window, workspace->scratch, distances);
    float samples_per_cell = (float)(grid.spacing / window->spacing);
    for (size_t i = 0; i < count; i++)
        distances[i] = MIN(distances[i] * MAX(samples_per_cell, 1.0F), RIVER_DISTANCE_REACH);
    rivers_draw(&landform->erosion, &level, drawn, grid.spacing,
                (struct pen){pixel, landform->least_river}, window, distances);
    return true;
}

/* Cuts a side into the fewest equal parts that fit a block. */
static int block_side(int side) {
    int parts = (side + BLOCK - 1) / BLOCK;
    return (side + parts - 1) / parts;
}

/* `pixel` matters to the rivers only. */
typedef bool block_fill(const struct landform *landform, const struct window *window, double pixel,
                        const struct workspace *workspace, float *samples);

static bool fill_blocks(const struct world *world, const struct window *window, block_fill *fill,
                        double pixel, const struct workspace *workspace, float *samples) {
    struct landform landform = world->algorithm->landform(world);
    int width = block_side(window->width), height = block_side(window->height);
    if (width == window->width && height == window->height)
        return fill(&landform, window, pixel, workspace, samples);
    float *part = SCRATCH_ARRAY(workspace->scratch, float, (width * height));
    size_t mark = workspace->scratch->used;
    for (int y = 0; y < window->height; y += height) {
        for (int x = 0; x < window->width; x += width) {
            struct window block = window_part(window, x, y, MIN(width, window->width - x),
                                              MIN(height, window->height - y));
            if (!fill(&landform, &block, pixel, workspace, part))
                return false;
            scratch_rewind(workspace->scratch, mark);
            for (int j = 0; j < block.height; j++)
                memcpy(&samples[(size_t)(y + j) * (size_t)window->width + (size_t)x],
                       &part[j * block.width], sizeof(float) * (size_t)block.width);
        }
    }
    return true;
}

bool eroded_elevation(const struct world *world, const struct window *window,
                      const struct workspace *workspace, float *samples) {
    return fill_blocks(world, window, fill_elevation, 0, workspace, samples);
}

bool eroded_moisture(const struct world *world, const struct window *window,
                     const struct workspace *workspace, float *samples) {
    return fill_blocks(world, window, fill_moisture, 0, workspace, samples);
}

bool eroded_flow(const struct world *world, const struct window *window,
                 const struct workspace *workspace, float *samples) {
    return fill_blocks(world, window, fill_flow, 0, workspace, samples);
}

bool eroded_rivers(const struct world *world, const struct window *window, double pixel,
                   const struct workspace *workspace, float *distances) {
    return fill_blocks(world, window, fill_rivers, pixel, workspace, distances);
}

/* In the mountains. Relief grows with distance up to the length of a hillside, and then slowly. */
double eroded_relief(const struct world *world, double fine, double coarse) {
    struct erosion erosion = world->algorithm->landform(world).erosion;
    double hillsides = coarse / erosion.hillslope;
    (void)fine;
    return 4.4 * world->max_elevation * erosion.steepest * hillsides / (1 + pow(hillsides, 0.9));
}

struct cost eroded_cost(const struct world *world, const struct window *window) {
    const struct landform described = world->algorithm->landform(world), *landform = &described;
    double square_seconds = landform->square_seconds;
    if (!is_simulated(landform, window->spacing))
        return (struct cost){.fill = 1.5e-7 * (window->width + 64) * window->height};
    struct window block =
        window_part(window, 0, 0, block_side(window->width), block_side(window->height));
    int depth = depth_for(landform, window->spacing);
    struct grid grid = grid_for(landform, depth, window->spacing);
    double blocks = (double)window_samples(window) / (double)window_samples(&block);
    double across = window->width * window->spacing / landform->world->extent;
    double down = window->height * window->spacing / landform->world->extent;
    /* A row of very many squares will not stay in the memo store from one strip to the next. */
    return (struct cost){2.5e-8 * blocks * pyramid_work(depth, spline_support(&grid, &block)) +
                             (across > 8 ? across * square_seconds : 0),
                         (across + 1) * (down + 1) * square_seconds};
}
