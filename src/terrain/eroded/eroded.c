#include "terrain/eroded/eroded.h"

#include <assert.h>

#include "base/samples.h"
#include "terrain/eroded/carry.h"
#include "terrain/eroded/moisture.h"
#include "terrain/eroded/paint.h"
#include "terrain/eroded/reaches.h"
#include "terrain/eroded/root.h"
#include "terrain/eroded/sampling.h"
#include "terrain/eroded/surface.h"
#include "terrain/eroded/surfaces.h"
#include "terrain/eroded/water.h"
#include "terrain/range.h"

/* A window goes in blocks of at most this many cells a side, which bounds the scratch. */
enum { BLOCK = 448 };

/* Those that need more of the ground's own level than its surfaces. */
#define CELL_LAYERS                                                                                \
    (LAYER_BIT(LAYER_FLOW) | LAYER_BIT(LAYER_LANDSCAPE) | LAYER_BIT(LAYER_LAKES) |                 \
     LAYER_BIT(LAYER_RIVERS))

/* From the surface, and any inland water's depths, which may be NULL. */
static void put_in_metres(const struct world *world, const struct field *field, float *surface,
                          const float *depths) {
    size_t count = window_samples(&field->window);
    SIMD(range_apply_split, (float)world->min_elevation, (float)world->max_elevation, surface,
         count);
    if (field_has(field, LAYER_WATER))
        SIMD(samples_depths, surface, depths, count, field->samples[LAYER_WATER]);
    if (depths && !field_is_level_inland(field))
        SIMD(samples_subtract, surface, depths, count);
}

/* The shape before any simulation, which has no rivers or lakes. */
static bool fill_shape(struct pyramid *pyramid, const struct field *field) {
    const struct landform *landform = pyramid->landform;
    struct scratch *scratch = pyramid->workspace->scratch;
    struct ground_reading ground = {.window = window_grown(&field->window, 1)};
    size_t count = window_samples(&ground.window), wanted = window_samples(&field->window);
    struct land_shape shape = shape_in_scratch(count, scratch);
    float *samples = SCRATCH_ARRAY(scratch, float, count);
    assert(!field_has(field, LAYER_FLOW));
    if (!landform_shape(landform, &ground.window, pyramid->workspace, &shape) ||
        (landform->sculpt && !root_show(landform, pyramid->workspace, &ground.window, &shape)))
        return false;
    if (field_has(field, LAYER_RIVERS))
        SIMD(samples_set, field->samples[LAYER_RIVERS], wanted, RIVER_DISTANCE_REACH);
    if (field_has(field, LAYER_LAKES))
        SIMD(samples_set, field->samples[LAYER_LAKES], wanted, 0);
    if (field_has(field, LAYER_LANDSCAPE)) {
        for (size_t i = 0; i < count; i++)
            samples[i] = (float)shape.kinds[i];
        ground_crop(&ground, samples, &field->window, field->samples[LAYER_LANDSCAPE]);
    }
    if (field_has(field, LAYER_ELEVATION)) {
        SIMD(level_surface, (float)landform->shelf, shape.shore, shape.height, count, samples);
        ground_crop(&ground, SIMD(sampling_fill_pits, samples, &ground.window, scratch),
                    &field->window, field->samples[LAYER_ELEVATION]);
        put_in_metres(landform->world, field, field->samples[LAYER_ELEVATION], NULL);
    }
    return true;
}

static struct surfaces surfaces_for(const struct field *field, struct scratch *scratch) {
    bool has_depths = field_has(field, LAYER_WATER) || !field_is_level_inland(field);
    return (struct surfaces){
        field->samples[LAYER_ELEVATION],
        has_depths ? SCRATCH_ARRAY(scratch, float, window_samples(&field->window)) : NULL};
}

static void fill_elevation(const struct ground_reading *ground, const struct field *field) {
    struct surfaces surfaces = surfaces_for(field, ground->scratch);
    surfaces_read(ground, &field->window, surfaces);
    put_in_metres(ground->landform->world, field, surfaces.heights, surfaces.depths);
}

static bool recall_elevation(const struct pyramid *pyramid, const struct field *field) {
    struct surfaces surfaces = surfaces_for(field, pyramid->workspace->scratch);
    if (!surfaces_recall(pyramid->landform, &field->window, pyramid->workspace, surfaces))
        return false;
    put_in_metres(pyramid->landform->world, field, surfaces.heights, surfaces.depths);
    return true;
}

static enum detail detail_for(unsigned layers) {
    return layers & LAYER_BIT(LAYER_FLOW) ? DETAIL_FLOW : DETAIL_GROUND;
}

/* Rivers with no ground are wanted only as reaches, and need only the level above. */
static bool is_only_reaches(unsigned layers) {
    return (layers & ~LAYER_BIT(LAYER_FLOW)) == LAYER_BIT(LAYER_RIVERS);
}

/* Narrow rivers come from the level above the pixels', where their curves have room to be smooth.
 */
static bool fill_narrow_rivers(struct pyramid *pyramid, const struct field *field) {
    const struct landform *landform = pyramid->landform;
    const struct window *window = &field->window;
    struct scratch *scratch = pyramid->workspace->scratch;
    if (!landform_is_simulated(landform, field->pixel))
        return true;
    int depth = landform_depth(landform, 2 * MAX(field->pixel, window->spacing));
    struct grid grid = {SPLINE_SMOOTH, erosion_cell(&landform->erosion, depth), .centred = true};
    struct cells drawn =
        cells_grown(spline_support(&grid, window), pen_margin(window->spacing / grid.spacing));
    struct level level;
    if (!pyramid_level(pyramid, depth, cells_grown(drawn, BEND_STEPS),
                       DETAIL_PARENT | detail_for(field->layers), &level))
        return false;
    struct pen pen = {&landform->erosion, grid.spacing, field->pixel};
    if (field->reaches)
        return reaches_list(landform->world, &pen, &level, drawn, scratch, field);
    pen_draw(&pen, pen_bends(&pen, &level, drawn, RIVER_WIDE, scratch), window,
             field->samples[LAYER_RIVERS]);
    return true;
}

static bool fill_rivers(struct pyramid *pyramid, const struct ground_reading *ground,
                        const struct field *field) {
    struct waters waters = waters_of(ground);
    ground_crop(ground, SIMD(water_edges, &waters), &field->window, field->samples[LAYER_RIVERS]);
    return fill_narrow_rivers(pyramid, field);
}

static int margin_for(unsigned layers) {
    return layers & LAYER_BIT(LAYER_FLOW) ? CARRY_HALO : 0;
}

static bool fill_simulated(struct pyramid *pyramid, const struct field *field) {
    if (is_only_reaches(field->layers))
        return fill_narrow_rivers(pyramid, field);
    if (!(field->layers & CELL_LAYERS) &&
        surfaces_are_kept(pyramid->landform, field->window.spacing))
        return recall_elevation(pyramid, field);
    struct ground_reading ground;
    if (!ground_read(&ground, pyramid, &field->window, margin_for(field->layers),
                     detail_for(field->layers)))
        return false;
    if (field_has(field, LAYER_ELEVATION))
        fill_elevation(&ground, field);
    if (field_has(field, LAYER_FLOW) && !field->reaches)
        ground_crop(&ground, SIMD(carry_flow, &ground, ground_highest(&ground, TALLY)),
                    &field->window, field->samples[LAYER_FLOW]);
    if (field_has(field, LAYER_LANDSCAPE))
        ground_crop(&ground, ground_landscapes(&ground), &field->window,
                    field->samples[LAYER_LANDSCAPE]);
    if (field_has(field, LAYER_LAKES))
        ground_crop(&ground, SIMD(water_lakes, &ground), &field->window,
                    field->samples[LAYER_LAKES]);
    return !field_has(field, LAYER_RIVERS) || fill_rivers(pyramid, &ground, field);
}

/* The window whose ground has the cells that some layers need. */
static struct window ground_for(struct window window, unsigned layers) {
    if (!is_only_reaches(layers))
        return window;
    return window_at(window_x(&window, 0), window_y(&window, 0), 2 * window.spacing,
                     window.width / 2 + 2 * pen_margin(1), window.height / 2 + 2 * pen_margin(1));
}

/* Cuts a side into the fewest equal parts that fit a block. */
static int block_side(const struct landform *landform, const struct window *window, unsigned layers,
                      int side) {
    double spacing = window->spacing;
    int depth = landform_depth(landform, ground_for(*window, layers).spacing);
    double ratio = spacing / erosion_cell(&landform->erosion, depth);
    int most = landform_is_simulated(landform, spacing) ? (int)(BLOCK / ratio) : BLOCK;
    int parts = (side + most - 1) / most;
    return (side + parts - 1) / parts;
}

static struct window block_of(const struct landform *landform, const struct window *window,
                              unsigned layers) {
    return window_part(window, 0, 0, block_side(landform, window, layers, window->width),
                       block_side(landform, window, layers, window->height));
}

/* The history and the moisture go last, since they can use a level built on the way to the ground.
 */
static bool fill_block(const struct landform *landform, const struct field *field,
                       bool is_one_of_many, const struct workspace *workspace) {
    struct pyramid pyramid = {landform, workspace, is_one_of_many};
    bool is_simulated = landform_is_simulated(landform, field->window.spacing);
    return (!(field->layers & ERODED_LAYERS & ~HISTORY_LAYERS & ~LAYER_BIT(LAYER_MOISTURE)) ||
            (is_simulated ? fill_simulated : fill_shape)(&pyramid, field)) &&
           (!(field->layers & HISTORY_LAYERS) || history_fill(&pyramid, field)) &&
           (!field_has(field, LAYER_MOISTURE) ||
            moisture_fill(&pyramid, &field->window, field->samples[LAYER_MOISTURE]));
}

static bool fill_blocks(const struct landform *landform, const struct field *field,
                        const struct workspace *workspace) {
    const struct window *window = &field->window;
    struct window first = block_of(landform, window, field->layers);
    int width = first.width, height = first.height;
    if (width == window->width && height == window->height)
        return fill_block(landform, field, field->is_one_of_many, workspace);
    size_t mark = workspace->scratch->used;
    for (int y = 0; y < window->height; y += height) {
        for (int x = 0; x < window->width; x += width) {
            struct field block = {window_part(window, x, y, MIN(width, window->width - x),
                                              MIN(height, window->height - y)),
                                  field->layers & ERODED_LAYERS,
                                  field->pixel,
                                  field->flat_sea,
                                  field->flat_inland,
                                  .reaches = field->reaches};
            field_take_memory(&block, workspace->scratch);
            if (!fill_block(landform, &block, true, workspace))
                return false;
            field_copy(&block, block.layers, &block.window, field);
            scratch_rewind(workspace->scratch, mark);
        }
    }
    return true;
}

bool eroded_fill(const struct world *world, const struct field *field,
                 const struct workspace *workspace) {
    struct landform landform = world->algorithm->landform(world);
    if (landform.erosion.fine.levels == 0)
        return fill_blocks(&landform, field, workspace);
    struct blob *fine = landform.fine_memo(&landform, workspace);
    landform.erosion.fine.added = fine ? (const float *)fine->bytes : NULL;
    bool filled = fine && fill_blocks(&landform, field, workspace);
    blob_release(fine);
    return filled;
}

static const struct {
    double scale;     /* over a short distance, in the steepest rise across it */
    double levelling; /* beyond a hillside, it grows as the distance to the power of 1 less this */
} relief = {
    .scale = 3.5,
    .levelling = 0.9,
};

/* In the mountains. Relief grows with distance up to the length of a hillside, and then slowly. */
double eroded_relief(const struct world *world, double fine, double coarse) {
    struct erosion erosion = world->algorithm->landform(world).erosion;
    const struct landscape_row *row = &landscape_rows[LANDSCAPE_MOUNTAINS];
    double hillsides = coarse / (row->hillslope * erosion.scale);
    (void)fine;
    return relief.scale * world->max_elevation * erosion.unit_slope * row->slope * coarse /
           (1 + pow(hillsides, relief.levelling));
}

static const struct {
    double shape_sample; /* seconds for a sample that is not simulated */
    int shape_row;       /* and what a row of them costs besides, in samples */
    double cell;         /* seconds for a cell of any level */
    double with_flow;    /* multiplies that, for the tally of the water */
    double squares_kept; /* in a row, that stay in the memo store */
} costs = {
    .shape_sample = 2.2e-7,
    .shape_row = 64,
    .cell = 3.2e-8,
    .with_flow = 2,
    .squares_kept = 8,
};

struct cost eroded_cost(const struct world *world, const struct window *window, unsigned layers) {
    const struct landform described = world->algorithm->landform(world), *landform = &described;
    double square_seconds = landform->square_seconds;
    if (!landform_is_simulated(landform, window->spacing))
        return (struct cost){.fill = costs.shape_sample * (window->width + costs.shape_row) *
                                     window->height,
                             .setup = landform->sculpt ? square_seconds + world->guide_seconds : 0};
    struct window block = block_of(landform, window, layers), ground = ground_for(block, layers);
    int depth = erosion_depth(&landform->erosion, ground.spacing);
    struct cells cells = ground_cells(landform, &ground, margin_for(layers));
    enum detail detail = detail_for(layers) | (is_only_reaches(layers) ? DETAIL_PARENT : 0);
    double blocks = (double)window_samples(window) / (double)window_samples(&block);
    double side = landform->root_side * landform->erosion.root_cell;
    double across = window->width * window->spacing / side;
    double down = window->height * window->spacing / side;
    double cell = costs.cell * (detail_for(layers) == DETAIL_FLOW ? costs.with_flow : 1);
    /* A row of very many squares will not stay in the memo store from one strip to the next. */
    return (struct cost){
        cell * blocks * pyramid_work(&landform->erosion, depth, cells, detail, blocks > 1) +
            (across > costs.squares_kept ? across * square_seconds : 0),
        (across + 1) * (down + 1) * square_seconds + world->guide_seconds};
}
