/* The `subdivision` algorithm: splits the blocks until they are about the size of a sample. */
#include "base/samples.h"
#include "terrain/range.h"
#include "terrain/subdivision/blocks.h"

enum { WAVELENGTH, LAND, PARENT_WEIGHT, SIDE_WEIGHT, CORNER_WEIGHT };

static const struct param params[] = {
    [WAVELENGTH] = {WAVELENGTH_PARAM, .description = "Metres along a side of the first blocks. "
                                                     "Defaults to extent / 4."},
    [LAND] = {"land", PARAM_NUMBER, "0.5", 0, 1,
              .description = "The share of the world that is land."},
    [PARENT_WEIGHT] = {"parent_weight", PARAM_NUMBER, "9", 0, 100,
                       .description = "How much a block takes after its parent."},
    [SIDE_WEIGHT] = {"side_weight", PARAM_NUMBER, "3", 0, 100,
                     .description = "How much it takes after each of the two blocks beside that."},
    [CORNER_WEIGHT] = {"corner_weight", PARAM_NUMBER, "1", 0, 100,
                       .description = "How much it takes after the block at the nearest corner."},
};

static double total_weight(const struct settings *own) {
    return settings_number(own, PARENT_WEIGHT) + 2 * settings_number(own, SIDE_WEIGHT) +
           settings_number(own, CORNER_WEIGHT);
}

/* Its last level is -1 if even the first blocks are too small to show. */
static struct block_rules rules_for(const struct world *world, double spacing) {
    const struct settings *own = &world->own;
    struct block_rules rules = {
        .seed = world->seed,
        .last_level = -1,
        .land = (float)settings_number(own, LAND),
        .parent = (float)(settings_number(own, PARENT_WEIGHT) / total_weight(own)),
        .side = (float)(settings_number(own, SIDE_WEIGHT) / total_weight(own)),
        .corner = (float)(settings_number(own, CORNER_WEIGHT) / total_weight(own)),
    };
    while (detail_weight(ldexp(settings_number(own, WAVELENGTH), -rules.last_level) / spacing) > 0)
        rules.last_level++;
    return rules;
}

static bool fill(const struct world *world, const struct field *field,
                 const struct workspace *workspace) {
    const struct window *window = &field->window;
    float *samples = field->samples[LAYER_ELEVATION];
    struct block_rules rules = rules_for(world, window->spacing);
    if (rules.last_level < 0) {
        SIMD(samples_set, samples, window_samples(window), 0.8F * (2 * rules.land - 1));
    } else {
        struct grid grid = {SPLINE_THROUGH,
                            ldexp(settings_number(&world->own, WAVELENGTH), -rules.last_level),
                            .centred = true};
        struct grid blocks =
            SIMD(blocks_split, &rules, spline_support(&grid, window), workspace->scratch);
        grid.cells = blocks.cells;
        grid.samples = blocks.samples;
        SIMD(spline_fill, &grid, window, workspace->scratch, samples);
    }
    SIMD(range_apply_split, (float)world->min_elevation, (float)world->max_elevation, samples,
         window_samples(window));
    return true;
}

static double relief(const struct world *world, double fine, double coarse) {
    double side = settings_number(&world->own, WAVELENGTH), amplitude = 0.8, variance = 0;
    for (int level = 0; level <= rules_for(world, fine).last_level; level++) {
        double left = amplitude * detail_left(ldexp(side, 1 - level), coarse);
        variance += left * left / 8;
        amplitude = level == 0 ? BLOCK_FIRST_ROUGHENING : amplitude * BLOCK_ROUGHNESS;
    }
    return RANGE_DEVIATIONS * range_of(world).half * sqrt(variance);
}

static struct cost cost(const struct world *world, const struct window *window, unsigned layers) {
    (void)layers;
    (void)world;
    return (struct cost){.fill = 5e-5 + 2e-8 * (window->width + 8) * (window->height + 8)};
}

static bool settle(struct world *world, struct error *error) {
    settings_derive(&world->own, WAVELENGTH, world->extent / 4);
    return total_weight(&world->own) > 0 ||
           error_invalid(error, "parent_weight",
                         "one of parent_weight, side_weight and corner_weight must be above 0");
}

const struct algorithm subdivision_algorithm = {
    .name = "subdivision",
    .description = "Random blocks of land and water, each split in four again and again.",
    .revision = 1,
    .params = PARAM_TABLE(params),
    NOISE_DEFAULTS,
    .fixed_coast = true,
    .settle = settle,
    .fill = fill,
    .relief = relief,
    .cost = cost,
};
