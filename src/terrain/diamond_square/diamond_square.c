/* The `diamond-square` algorithm: refines the lattice to about the spacing, and reads it through a
 * spline. */
#include "base/samples.h"
#include "terrain/diamond_square/lattice.h"
#include "terrain/range.h"

enum { WAVELENGTH, ROUGHNESS };

static const struct param params[] = {
    [WAVELENGTH] = {WAVELENGTH_PARAM, .description = "Metres between the first random heights. "
                                                     "Defaults to extent / 8."},
    [ROUGHNESS] = {"roughness", PARAM_NUMBER, "0.55", 0, 0.95,
                   .description =
                       "Each level's displacement relative to the last. Higher is rougher."},
};

/* The first displacement, such that all levels together have the standard deviation that the range
 * expects. A uniform number has a variance of 1/3, and the two shares were measured. */
static double first_amplitude(double roughness) {
    const double share_of_first = 0.53, share_of_each_step = 0.3;
    double steps = roughness / (1 - roughness);
    return RANGE_DEVIATION / sqrt((share_of_first + share_of_each_step * steps) / 3);
}

/* A level's shortest waves are two of its cells long. */
static double shown(double cell, double spacing) {
    return detail_weight(2 * cell / spacing);
}

static struct diamond_plan plan_for(const struct world *world, double spacing) {
    double cell = settings_number(&world->own, WAVELENGTH);
    double roughness = settings_number(&world->own, ROUGHNESS),
           amplitude = first_amplitude(roughness);
    struct diamond_plan plan = {world->seed, .last_level = -1};
    for (int level = 0; shown(cell, spacing) > 0; level++) {
        plan.square[level] = (float)(amplitude * shown(cell, spacing));
        plan.diamond[level] = roughness > 0 ? (float)(plan.square[level] / sqrt(roughness)) : 0;
        plan.last_level = level;
        amplitude = amplitude > 0x1p-40 ? amplitude * roughness : 0;
        cell /= 2;
    }
    return plan;
}

static bool fill(const struct world *world, const struct field *field,
                 const struct workspace *workspace) {
    const struct window *window = &field->window;
    float *samples = field->samples[LAYER_ELEVATION];
    struct diamond_plan plan = plan_for(world, window->spacing);
    if (plan.last_level < 0) {
        SIMD(samples_set, samples, window_samples(window), range_of(world).middle);
        return true;
    }
    struct grid grid = {SPLINE_SMOOTH,
                        ldexp(settings_number(&world->own, WAVELENGTH), -plan.last_level)};
    struct grid lattice =
        SIMD(diamond_refine, &plan, spline_support(&grid, window), workspace->scratch);
    grid.cells = lattice.cells;
    grid.samples = lattice.samples;
    SIMD(spline_fill, &grid, window, workspace->scratch, samples);
    SIMD(range_apply, range_of(world), 1, RANGE_KNEE, samples, window_samples(window));
    return true;
}

static double relief(const struct world *world, double fine, double coarse) {
    struct diamond_plan plan = plan_for(world, fine);
    double cell = settings_number(&world->own, WAVELENGTH), variance = 0;
    for (int level = 0; level <= plan.last_level; level++) {
        double left = plan.square[level] * detail_left(ldexp(cell, 1 - level), coarse);
        variance += left * left / 3;
    }
    return RANGE_DEVIATIONS * range_of(world).half * sqrt(variance);
}

static struct cost cost(const struct world *world, const struct window *window, unsigned layers) {
    (void)layers;
    (void)world;
    return (struct cost){.fill = 1e-4 + 2e-8 * (window->width + 16) * (window->height + 16)};
}

static bool settle(struct world *world, struct error *error) {
    (void)error;
    settings_derive(&world->own, WAVELENGTH, world->extent / 8);
    return true;
}

const struct algorithm diamond_square_algorithm = {
    .name = "diamond-square",
    .description = "Midpoint displacement with no stored map, so it goes on for ever.",
    .revision = 1,
    .params = PARAM_TABLE(params),
    NOISE_DEFAULTS,
    .settle = settle,
    .fill = fill,
    .relief = relief,
    .cost = cost,
};
