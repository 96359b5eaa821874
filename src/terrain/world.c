#include "terrain/world.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <uninorm.h>
#include <xxhash.h>

#include "base/json.h"
#include "base/text.h"
#include "terrain/plain_layers.h"

enum { ALGORITHM, SEED, EXTENT, MIN_ELEVATION, MAX_ELEVATION };

static const char *algorithm_name_at(size_t index) {
    return algorithm_at(index) ? algorithm_at(index)->name : NULL;
}

static const struct param params[] = {
    [ALGORITHM] = {"algorithm", PARAM_CHOICE, "perlin", .word_at = algorithm_name_at,
                   .description = "How the terrain is made."},
    [SEED] = {"seed", PARAM_TEXT, "0", .max = SEED_MAX,
              .description = "Any text, with its letter case kept. Each seed is another world."},
    [EXTENT] = {"extent", PARAM_NUMBER, NULL, 4, 1e9,
                .description = "Metres along a side of tile 0/0/0."},
    [MIN_ELEVATION] = {"min_elevation", PARAM_NUMBER, NULL, -1e5, 1e5,
                       .description =
                           "The bottom of the terrain's range, in metres above the sea."},
    [MAX_ELEVATION] = {"max_elevation", PARAM_NUMBER, NULL, -1e5, 1e5,
                       .description = "The top of the terrain's range, in metres above the sea."},
};

const struct param_table world_params = PARAM_TABLE(params);

static bool check_range(const struct world *world, struct error *error) {
    double min = world->min_elevation, max = world->max_elevation;
    if (world->algorithm->fixed_coast && (min >= 0 || max <= 0)) {
        const char *name = params[min >= 0 ? MIN_ELEVATION : MAX_ELEVATION].name;
        return error_invalid(error, name, "%s must be %s 0, because %s has both land and sea", name,
                             min >= 0 ? "below" : "above", world->algorithm->name);
    }
    /* Much less, and float32 metres could not tell the samples apart. */
    double least_range = 1e-3 * MAX(1, MAX(fabs(min), fabs(max)));
    if (max - min >= least_range)
        return true;
    bool blame_max = value_given(&world->common.values[MAX_ELEVATION]);
    return error_invalid(error, params[blame_max ? MAX_ELEVATION : MIN_ELEVATION].name,
                         "max_elevation (%s) must be at least %g above min_elevation (%s)",
                         numeral(max).text, least_range, numeral(min).text);
}

/* Text that looks the same is the same seed, whether or not its accents are separate characters. */
static bool read_seed(struct world *world, const char *typed, struct error *error) {
    size_t size = 0;
    uint8_t *text =
        u8_normalize(UNINORM_NFC, (const uint8_t *)typed, strlen(typed) + 1, NULL, &size);
    if (!text)
        return error_no_memory(error);
    bool fits = size <= sizeof world->seed_text;
    if (fits) {
        memcpy(world->seed_text, text, size);
        world->seed = XXH3_64bits(text, size - 1);
    }
    free(text);
    return fits ||
           error_invalid(error, params[SEED].name,
                         "seed must be at most %d bytes in Unicode's normal form C", SEED_MAX);
}

bool world_read(struct world *world, struct args *args, struct error *error) {
    struct settings *common = &world->common;
    if (!settings_read(common, &world_params, args, error))
        return false;
    const struct algorithm *algorithm = algorithm_at((size_t)settings_word(common, ALGORITHM));
    world->algorithm = algorithm;
    world->extent = settings_derive(common, EXTENT, algorithm->extent);
    world->min_elevation = settings_derive(common, MIN_ELEVATION, algorithm->min_elevation);
    world->max_elevation = settings_derive(common, MAX_ELEVATION, algorithm->max_elevation);
    return read_seed(world, common->values[SEED].text, error) && check_range(world, error) &&
           settings_read(&world->own, &algorithm->params, args, error) &&
           (!algorithm->settle || algorithm->settle(world, error));
}

void world_add_to_key(const struct world *world, struct key *key) {
    settings_add_to_key(&world->common, key);
    settings_add_to_key(&world->own, key);
    key_add(key, &world->seed, sizeof world->seed);
    key_add_integer(key, world->algorithm->revision);
}

void world_add_to_json(const struct world *world, json_t **object) {
    settings_add_to_json(&world->common, object);
    json_put(object, params[SEED].name, json_string(world->seed_text));
    settings_add_to_json(&world->own, object);
}

bool world_check_layer(const struct world *world, enum layer layer, struct error *error) {
    if (layer != LAYER_FLOW || world->algorithm->simulate)
        return true;
    size_t count = 0, listed = 0;
    for (size_t i = 0; algorithm_at(i); i++)
        count += algorithm_at(i)->simulate != NULL;
    char names[128] = "";
    for (size_t i = 0; algorithm_at(i); i++)
        if (algorithm_at(i)->simulate)
            text_append_choice(names, sizeof names, algorithm_at(i)->name, listed++, count);
    return error_invalid(error, "layer", "%s has no rivers, so no flow; use the algorithm %s",
                         world->algorithm->name, names);
}

void world_layer_range(const struct world *world, enum layer layer, double *min, double *max) {
    *min = layer == LAYER_ELEVATION ? world->min_elevation : 0;
    if (layer == LAYER_FLOW)
        *max = world->algorithm->largest_basin * world->extent * world->extent / 1e6;
    else
        *max = layer == LAYER_ELEVATION ? world->max_elevation : 1;
}

static unsigned simulated_layers(const struct world *world) {
    return world->algorithm->simulate ? SIMULATED_LAYERS : 0;
}

static bool fill_plain(const struct world *world, const struct field *field, enum layer layer,
                       const struct workspace *workspace) {
    const struct window *window = &field->window;
    float *samples = field->samples[layer];
    switch (layer) {
    case LAYER_GRAIN:
        grain_fill(world->seed, window, field->pixel, workspace->scratch, samples);
        return true;
    case LAYER_MOISTURE:
        return plain_moisture(world, window, workspace, samples);
    case LAYER_COLD:
        return world->algorithm->cold(world, window, workspace, samples);
    default:
        assert(layer == LAYER_ELEVATION);
        return world->algorithm->elevation(world, window, workspace, samples);
    }
}

bool world_fill(const struct world *world, struct field *field, const struct workspace *workspace) {
    field_take_memory(field, workspace->scratch);
    size_t mark = workspace->scratch->used;
    unsigned simulated = field->layers & simulated_layers(world);
    bool filled = !simulated || world->algorithm->simulate(world, field, workspace);
    for (enum layer layer = 0; layer < LAYER_COUNT; layer++) {
        scratch_rewind(workspace->scratch, mark);
        if (filled && field->layers & ~simulated & LAYER_BIT(layer))
            filled = fill_plain(world, field, layer, workspace);
    }
    scratch_rewind(workspace->scratch, mark);
    return filled;
}

/* The layers that are not the algorithm's own are plain noise. */
struct cost world_cost(const struct world *world, const struct field *field) {
    const struct window *window = &field->window;
    unsigned own = field->layers & (simulated_layers(world) | LAYER_BIT(LAYER_ELEVATION));
    struct cost cost = world->algorithm->cost(world, window);
    int others = __builtin_popcount(field->layers & ~own);
    /* Further layers of one simulation share at least half of its work. */
    cost.fill *= own ? 0.5 * (1 + __builtin_popcount(own)) : 0;
    cost.fill += others * 1.5e-8 * (window->width + 64) * (window->height + 8);
    return cost;
}

unsigned world_layers(const struct world *world) {
    const struct algorithm *algorithm = world->algorithm;
    return LAYER_BIT(LAYER_ELEVATION) | LAYER_BIT(LAYER_MOISTURE) | LAYER_BIT(LAYER_GRAIN) |
           (algorithm->cold ? LAYER_BIT(LAYER_COLD) : 0) | simulated_layers(world);
}

int world_deepest_zoom(const struct world *world) {
    int zoom = 0;
    while (ldexp(world->extent / TILE_SIZE, -(zoom + 1)) >= WINDOW_MIN_SPACING)
        zoom++;
    return zoom;
}
