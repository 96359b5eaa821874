#include "terrain/cover/dress.h"

#include "base/samples.h"
#include "terrain/cover/cover.h"
#include "terrain/cover/dress_row.h"
#include "terrain/cover/rows.h"
#include "terrain/random.h"

/* Metres from one to the next, where they are thickest. */
static const double clump_sizes[CLUMP_KINDS] = {
    [TREES] = 11.3, [SAPLINGS] = 6.1, [BUSHES] = 2.3, [STONES] = 0.7, [TUFTS] = 0.17};

static struct dress_row first_row(const struct world *world, const struct field *inputs,
                                  const struct field *field, struct scratch *scratch) {
    const struct window *window = &field->window;
    struct dress_row row = {
        window->width,
        inputs->window.width,
        .hue = cover_noise(world, -510,
                           (struct patches){.largest = 1.2e6, .smallest = 150, .gain = 0.8}, window,
                           scratch)
                   .samples,
        .mottle =
            cover_noise(world, -511, (struct patches){.largest = 3e4, .smallest = 0.02, .gain = 1},
                        window, scratch)
                .samples,
        .crags = cover_noise(world, -512,
                             (struct patches){.largest = 150, .smallest = 0.05, .gain = 0.58},
                             window, scratch)
                     .samples,
        .spacing = (float)window->spacing,
        .west = (float)(window_x(window, 0) - field->clearing.x),
        .radius = (float)field->clearing.radius,
    };
    for (int kind = 0; kind < CLUMP_KINDS; kind++) {
        row.clumps[kind] = clumps_open(random_branch(world->seed, -520 - kind), clump_sizes[kind],
                                       world->extent, window, scratch);
        row.densities[kind] = SCRATCH_ARRAY(scratch, float, window->width);
        row.heights[kind] = SCRATCH_ARRAY(scratch, float, window->width);
        row.shades[kind] = SCRATCH_ARRAY(scratch, float, window->width);
    }
    return row;
}

void dress_rule(const struct world *world, const struct field *inputs, const struct field *field,
                struct scratch *scratch) {
    const struct window *window = &field->window;
    struct dress_row row = first_row(world, inputs, field, scratch);
    float *unwanted = SCRATCH_ARRAY(scratch, float, window->width);
    float *no_rivers = SCRATCH_ARRAY(scratch, float, window->width);
    SIMD(samples_set, no_rivers, (size_t)window->width, RIVER_DISTANCE_REACH);
    for (int j = 0; j < window->height; j++) {
        for (int cover = 0; cover < COVERS; cover++)
            row.shares[cover] = input_row(inputs, LAYER_ROCK + cover, window, j, NULL);
        row.elevation = input_row(inputs, LAYER_ELEVATION, window, j, NULL);
        row.moisture = input_row(inputs, LAYER_MOISTURE, window, j, NULL);
        row.water = input_row(inputs, LAYER_WATER, window, j, NULL);
        row.rivers = input_row(inputs, LAYER_RIVERS, window, j, no_rivers);
        row.y = window_y(window, j);
        row.summer = cover_summer(world, row.y);
        row.south = (float)(row.y - field->clearing.y);
        row.colours = (uint32_t *)(void *)output_row(field, LAYER_COLOUR, j, unwanted);
        row.standing = output_row(field, LAYER_STANDING, j, unwanted);
        SIMD(dress_row, &row);
        row.hue += window->width;
        row.crags += window->width;
        row.mottle += window->width;
    }
}
