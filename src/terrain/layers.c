#include "terrain/layers.h"

#include <assert.h>

#include "base/text.h"
#include "terrain/climate_layers.h"
#include "terrain/cover/cover.h"
#include "terrain/cover/dress.h"
#include "terrain/eroded/landscape.h"
#include "terrain/plain_layers.h"
#include "terrain/slope.h"

static struct interval elevation_range(const struct world *world) {
    return (struct interval){world->min_elevation, world->max_elevation};
}

static struct interval flow_range(const struct world *world) {
    return (struct interval){0, world->algorithm->largest_basin * world->extent * world->extent /
                                    SQUARE_KILOMETRE};
}

static struct interval water_range(const struct world *world) {
    return (struct interval){0, world->min_elevation < 0 ? -world->min_elevation : 1};
}

#define COVER(name, where)                                                                         \
    {                                                                                              \
        name, "The share of the ground that is " where, "",                                        \
            .range = {0, 1}, .rule = cover_rule, .inputs = COVER_INPUTS, .hints = HISTORY_LAYERS,  \
            .apron = 1, .cost = 25                                                                 \
    }

#define DRESS                                                                                      \
    { .rule = dress_rule, .inputs = DRESS_INPUTS, .hints = DRESS_HINTS, .apron = 1, .cost = 45 }

static const struct layer_info table[LAYER_COUNT] = {
    [LAYER_ELEVATION] = {"elevation", "The height of the solid ground above the sea.", "m",
                         .range = {-ELEVATION_MAX, ELEVATION_MAX}, .world_range = elevation_range},
    [LAYER_MOISTURE] = {"moisture", "From 0 in a desert to 1 on the wettest ground.", "",
                        .range = {0, 1}, .rule = plain_moisture, .cost = 15},
    [LAYER_FLOW] = {"flow", "The area that drains through each sample.", "km²",
                    .range = {0, EXTENT_MAX *EXTENT_MAX / SQUARE_KILOMETRE},
                    .world_range = flow_range},
    [LAYER_SLOPE] = {"slope", "The angle of the ground from level, across the samples around.",
                     "degrees", .range = {0, 90}, .rule = slope_rule,
                     .inputs = LAYER_BIT(LAYER_ELEVATION), .apron = 1, .cost = 5},
    [LAYER_WATER] = {"water", "The depth of the sea, a lake or a river. 0 on dry land.", "m",
                     .range = {0, ELEVATION_MAX}, .world_range = water_range},
    [LAYER_TEMPERATURE] = {"temperature", "The yearly mean of the air.", "°C",
                           .range = {COLDEST, WARMEST}, .rule = temperature_rule,
                           .inputs = LAYER_BIT(LAYER_ELEVATION), .cost = 2},
    [LAYER_BIOME] = {"biome", "What lives there, by warmth and wet.", "", biome_names,
                     .range = {0, BIOME_COUNT - 1}, .rule = biome_rule,
                     .inputs = LAYER_BIT(LAYER_ELEVATION) | LAYER_BIT(LAYER_MOISTURE) |
                               LAYER_BIT(LAYER_WATER) | LAYER_BIT(LAYER_TEMPERATURE),
                     .cost = 20},
    [LAYER_LANDSCAPE] = {"landscape",
                         "The kind of ground. At sea, it is the kind that land there would be.", "",
                         WORDS(LANDSCAPE_NAMES), .range = {0, LANDSCAPE_COUNT - 1}},
    [LAYER_ROCK] = COVER("rock", "bare rock: cliffs and crests."),
    [LAYER_SCREE] =
        COVER("scree", "loose stones, below cliffs and where it is too cold for grass."),
    [LAYER_SOIL] = COVER("soil", "bare earth: deserts, fans and the floor of the sea."),
    [LAYER_SAND] = COVER("sand", "sand: beaches, bars and dunes."),
    [LAYER_GRASS] = COVER("grass", "grass or low scrub."),
    [LAYER_FOREST] = COVER("forest", "under trees."),
    [LAYER_SNOW] = COVER("snow", "snow or ice in summer."),
    [LAYER_COLOUR] = DRESS,
    [LAYER_STANDING] = DRESS,
    [LAYER_COLD] = {.rule = cold_rule, .cost = 1},
    [LAYER_GRAIN] = {.rule = plain_grain, .cost = 15},
};

const struct layer_info *layer_info(enum layer layer) {
    assert(layer < LAYER_COUNT);
    return &table[layer];
}

enum layer layer_offered(size_t index) {
    enum layer layer = 0;
    while (layer < LAYER_COUNT && !(table[layer].name && index-- == 0))
        layer++;
    return layer;
}

struct interval layer_range(enum layer layer, const struct world *world) {
    return table[layer].world_range ? table[layer].world_range(world) : table[layer].range;
}

/* Water is made with the elevations, since it needs them before they are flattened. */
static unsigned own_layers(const struct algorithm *algorithm) {
    return algorithm->layers | LAYER_BIT(LAYER_WATER);
}

unsigned layers_of(const struct algorithm *algorithm) {
    unsigned layers = own_layers(algorithm);
    for (enum layer layer = 0; layer < LAYER_COUNT; layer++) {
        assert(table[layer].inputs < LAYER_BIT(layer));
        if (table[layer].rule && !(table[layer].inputs & ~layers))
            layers |= LAYER_BIT(layer);
    }
    return layers;
}

static bool has(const struct algorithm *algorithm, enum layer layer) {
    return layers_of(algorithm) & LAYER_BIT(layer);
}

bool layer_check(enum layer layer, const struct world *world, struct error *error) {
    if (has(world->algorithm, layer))
        return true;
    size_t count = 0, listed = 0;
    for (size_t i = 0; algorithm_at(i); i++)
        count += has(algorithm_at(i), layer);
    char names[128] = "";
    for (size_t i = 0; algorithm_at(i); i++)
        if (has(algorithm_at(i), layer))
            text_append_choice(names, sizeof names, algorithm_at(i)->name, listed++, count);
    return error_invalid(error, "layer", "%s has no %s; use the algorithm %s",
                         world->algorithm->name, table[layer].name, names);
}

bool layers_check_spacing(const struct world *world, unsigned layers, double spacing,
                          struct error *error) {
    if (!(layers & LAYER_BIT(LAYER_FLOW)))
        return true;
    double coarsest = world->extent / world->algorithm->fewest_with_flow;
    return layers_have_flow(world, spacing) ||
           error_invalid(error, "spacing",
                         "flow needs a spacing of at most %s, not %s; give more samples or a "
                         "smaller span",
                         numeral(coarsest).text, numeral(spacing).text);
}

/* What a field's rules are applied to: their inputs and its other layers, over the widest apron.
 * The algorithm is then asked once for all. It has no samples yet. */
static struct field inputs_for(const struct world *world, const struct field *field) {
    struct field inputs = {.layers = field->layers & own_layers(world->algorithm),
                           .pixel = field->pixel,
                           .flat_sea = field->flat_sea,
                           .flat_inland = field->flat_inland,
                           .is_one_of_many = field->is_one_of_many,
                           .clearing = field->clearing,
                           .reaches = field->reaches};
    if (field_has(field, LAYER_WATER))
        inputs.layers |= LAYER_BIT(LAYER_ELEVATION);
    int apron = 0;
    EACH_LAYER (layer, field->layers & ~own_layers(world->algorithm)) {
        inputs.layers |= table[layer].inputs | (table[layer].hints & own_layers(world->algorithm));
        apron = MAX(apron, table[layer].apron);
    }
    inputs.window = window_grown(&field->window, apron);
    return inputs;
}

/* Of those that are neither the algorithm's nor among the inputs, one layer for each rule. */
static unsigned rules_to_run(const struct field *field, unsigned made) {
    unsigned first = 0;
    EACH_LAYER (layer, field->layers & ~made) {
        bool is_new = true;
        EACH_LAYER (earlier, first)
            is_new &= table[earlier].rule != table[layer].rule;
        first |= is_new ? LAYER_BIT(layer) : 0;
    }
    return first;
}

/* Whether a field holds all the inputs of its own rules. */
static bool suffices(const struct field *field, const struct field *inputs, unsigned own) {
    return inputs->window.width == field->window.width && inputs->layers == (field->layers & own);
}

static bool fill_own(const struct world *world, const struct field *field,
                     const struct workspace *workspace) {
    if (field->layers & world->algorithm->layers &&
        !world->algorithm->fill(world, field, workspace))
        return false;
    if (field->layers & ~world->algorithm->layers & LAYER_BIT(LAYER_WATER))
        SIMD(samples_depths, field->samples[LAYER_ELEVATION], NULL, window_samples(&field->window),
             field->samples[LAYER_WATER]);
    if (field->flat_sea && field_has(field, LAYER_ELEVATION))
        SIMD(samples_raise, field->samples[LAYER_ELEVATION], window_samples(&field->window), 0);
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): a rule's inputs come before it in the table */
bool layers_fill(const struct world *world, struct field *field,
                 const struct workspace *workspace) {
    struct scratch *scratch = workspace->scratch;
    unsigned own = own_layers(world->algorithm);
    assert(!(field->layers & ~layers_of(world->algorithm)));
    field_take_memory(field, scratch);
    size_t mark = scratch->used;
    struct field inputs = inputs_for(world, field);
    unsigned rules = rules_to_run(field, own | inputs.layers);
    bool filled;
    if (suffices(field, &inputs, own)) {
        inputs = *field;
        filled = fill_own(world, field, workspace);
        scratch_rewind(scratch, mark);
    } else if ((filled = layers_fill(world, &inputs, workspace))) {
        field_copy(&inputs, field->layers & inputs.layers, &field->window, field);
    }
    EACH_LAYER (layer, filled ? rules : 0)
        table[layer].rule(world, &inputs, field, scratch);
    scratch_rewind(scratch, mark);
    return filled;
}

static struct cost own_cost(const struct world *world, const struct field *field) {
    int count = __builtin_popcount(field->layers & world->algorithm->layers);
    struct cost cost = world->algorithm->cost(world, &field->window, field->layers);
    /* Further layers of one simulation share most of its work. */
    cost.fill *= count > 0 ? 0.9 + 0.1 * MIN(count, 5) : 0;
    return cost;
}

/* NOLINTNEXTLINE(misc-no-recursion): as layers_fill() */
struct cost layers_cost(const struct world *world, const struct field *field) {
    unsigned own = own_layers(world->algorithm);
    struct field inputs = inputs_for(world, field);
    struct cost cost =
        suffices(field, &inputs, own) ? own_cost(world, field) : layers_cost(world, &inputs);
    EACH_LAYER (layer, rules_to_run(field, own | inputs.layers))
        cost.fill +=
            1e-9 * table[layer].cost * (field->window.width + 64) * (field->window.height + 8);
    return cost;
}
