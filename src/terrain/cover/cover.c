#include "terrain/cover/cover.h"

#include "base/samples.h"
#include "terrain/climate_layers.h"
#include "terrain/cover/cover_row.h"
#include "terrain/cover/rows.h"
#include "terrain/exact.h"
#include "terrain/random.h"

static const struct {
    double temperate,
        least; /* °C: the yearly mean at which a summer is least above it, and by how much */
    double colder, warmer; /* more, for each degree from there */
} seasons = {.temperate = 17, .least = 5, .colder = 0.45, .warmer = 0.35};

/* Slopes are judged as they would be between samples this far apart. */
#define JUDGING_SPACING 8.0

/* Eroded ground gathers its rise into cliffs, which samples some way apart take for gentler slopes.
 */
static const struct {
    double width, widest; /* metres */
    double power;
} cliffs = {.width = 90, .widest = 1500, .power = 0.36};

/* Of noise: its slopes' deviation, in its relief over the spacing that shows it. */
#define NOISE_SLOPE 0.1

float cover_summer(const struct world *world, double y) {
    double mean = climate_by_the_sea(world, y), beyond = mean - seasons.temperate;
    return (float)(mean + seasons.least + MAX(seasons.warmer * beyond, -seasons.colder * beyond));
}

static float poleward(const struct world *world, double y) {
    double step = world->extent / 100;
    double warming = climate_by_the_sea(world, y + step) - climate_by_the_sea(world, y - step);
    return world->algorithm->is_planet ? (float)CLAMP(2 * warming, -1.0, 1.0) : 1;
}

/* The mean square of the slopes that a world of noise has between two spacings. */
static double slopes_between(const struct world *world, double fine, double coarse) {
    double sum = 0;
    for (int octave = 0; ldexp(fine, octave) < coarse; octave++) {
        double spacing = ldexp(fine, octave), share = MIN(coarse / spacing - 1, 1);
        double slope =
            NOISE_SLOPE * world->algorithm->relief(world, spacing, 2 * spacing) / spacing;
        sum += share * slope * slope;
    }
    return sum;
}

/* Noise is as rough everywhere, and gets steeper for as far in as one looks. */
static void judge_noise(const struct world *world, double spacing, struct cover_row *row,
                        struct scratch *scratch) {
    double judged = slopes_between(world, JUDGING_SPACING, world->extent);
    double finer = slopes_between(world, spacing, JUDGING_SPACING);
    float *roughness = SCRATCH_ARRAY(scratch, float, row->count);
    SIMD(samples_set, roughness, (size_t)row->count,
         (float)sqrt(slopes_between(world, JUDGING_SPACING, MIN(spacing, world->extent))));
    row->roughness = roughness;
    row->per_metre *= (float)sqrt((judged + 1e-9) / (judged + finer + 1e-9));
    row->curving = 1;
}

struct cover_noise cover_noise(const struct world *world, int branch, struct patches patches,
                               const struct window *window, struct scratch *scratch) {
    float *samples = SCRATCH_ARRAY(scratch, float, window_samples(window));
    patches.seed = random_branch(world->seed, branch);
    patches.extent = world->extent;
    return (struct cover_noise){samples, patches_fill(&patches, window, scratch, samples)};
}

void cover_rule(const struct world *world, const struct field *inputs, const struct field *field,
                struct scratch *scratch) {
    const struct window *window = &field->window;
    struct cover_noise broad =
        cover_noise(world, -500, (struct patches){.largest = 2500, .smallest = 15, .gain = 0.82},
                    window, scratch);
    struct cover_noise ragged =
        cover_noise(world, -499, (struct patches){.largest = 300, .smallest = 0.3, .gain = 0.85},
                    window, scratch);
    struct cover_row row = {window->width,
                            inputs->window.width,
                            .per_metre = (float)(1 / window->spacing),
                            .flat = inputs->flat_sea ? 1 : 0,
                            .broad = broad.samples,
                            .ragged = ragged.samples,
                            .broad_hidden = broad.hidden,
                            .ragged_hidden = ragged.hidden};
    const float *zeros = SCRATCH_ZEROS(scratch, float, window->width);
    float *unwanted = SCRATCH_ARRAY(scratch, float, COVERS * window->width);
    if (field_has(inputs, LAYER_ROUGHNESS))
        row.per_metre *=
            (float)exact_pow(1 + MIN(window->spacing, cliffs.widest) / cliffs.width, cliffs.power);
    else
        judge_noise(world, window->spacing, &row, scratch);
    for (int j = 0; j < window->height; j++) {
        row.elevation = input_row(inputs, LAYER_ELEVATION, window, j, NULL);
        row.moisture = input_row(inputs, LAYER_MOISTURE, window, j, NULL);
        row.water = input_row(inputs, LAYER_WATER, window, j, NULL);
        row.roughness = input_row(inputs, LAYER_ROUGHNESS, window, j, row.roughness);
        row.shelter = input_row(inputs, LAYER_SHELTER, window, j, zeros);
        row.floors = input_row(inputs, LAYER_FLOORS, window, j, zeros);
        row.drift = input_row(inputs, LAYER_DRIFT, window, j, zeros);
        row.summer = cover_summer(world, window_y(window, j));
        row.poleward = poleward(world, window_y(window, j));
        for (int cover = 0; cover < COVERS; cover++)
            row.shares[cover] =
                output_row(field, LAYER_ROCK + cover, j, unwanted + cover * window->width);
        SIMD(cover_row, &row);
        row.broad += window->width;
        row.ragged += window->width;
    }
}
