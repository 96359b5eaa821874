#include "terrain/climate_layers.h"

static const struct {
    double temperate;    /* °C by the sea, in a world with no latitudes */
    double warm, frozen; /* the temperatures by the sea at which LAYER_COLD is 0 and 1 */
    float tidal;         /* metres: water no higher than this is the sea */
} air = {
    .temperate = 17,
    .warm = 27,
    .frozen = -19,
    .tidal = 0.01F,
};

enum biome {
    OCEAN,
    FRESH_WATER,
    ICE,
    TUNDRA,
    TAIGA,
    DESERT,
    STEPPE,
    TEMPERATE_FOREST,
    TEMPERATE_RAINFOREST,
    SAVANNA,
    TROPICAL_FOREST,
    TROPICAL_RAINFOREST
};

const char *const biome_names[BIOME_COUNT + 1] = {"ocean",
                                                  "fresh_water",
                                                  "ice",
                                                  "tundra",
                                                  "taiga",
                                                  "desert",
                                                  "steppe",
                                                  "temperate_forest",
                                                  "temperate_rainforest",
                                                  "savanna",
                                                  "tropical_forest",
                                                  "tropical_rainforest",
                                                  NULL};

/* After Robert Whittaker's diagram. The first that is neither too warm nor too wet is taken. */
static const struct {
    float warmest, wettest;
    enum biome biome;
} zones[] = {
    {-12, 1, ICE},
    {-4, 1, TUNDRA},
    {WARMEST, 0.22F, DESERT},
    {19, 0.45F, STEPPE},
    {4, 1, TAIGA},
    {19, 0.85F, TEMPERATE_FOREST},
    {19, 1, TEMPERATE_RAINFOREST},
    {WARMEST, 0.55F, SAVANNA},
    {WARMEST, 0.8F, TROPICAL_FOREST},
    {WARMEST, 1, TROPICAL_RAINFOREST},
};

double climate_by_the_sea(const struct world *world, double y) {
    const struct algorithm *algorithm = world->algorithm;
    return algorithm->sea_temperature ? algorithm->sea_temperature(world, y) : air.temperate;
}

void cold_rule(const struct world *world, const struct field *inputs, const struct field *field,
               struct scratch *scratch) {
    (void)inputs, (void)scratch;
    const struct window *window = &field->window;
    float *samples = field->samples[LAYER_COLD];
    for (int j = 0; j < window->height; j++) {
        double cold =
            (air.warm - climate_by_the_sea(world, window_y(window, j))) / (air.warm - air.frozen);
        float shown = world->algorithm->sea_temperature ? (float)CLAMP(cold, 0.0, 1.0) : 0;
        for (int i = 0; i < window->width; i++)
            *samples++ = shown;
    }
}

void temperature_rule(const struct world *world, const struct field *inputs,
                      const struct field *field, struct scratch *scratch) {
    (void)scratch;
    const struct window *window = &field->window;
    float *samples = field->samples[LAYER_TEMPERATURE];
    for (int j = 0; j < window->height; j++) {
        const float *elevation = field_row(inputs, LAYER_ELEVATION, window, j);
        float lowest = (float)climate_by_the_sea(world, window_y(window, j));
        for (int i = 0; i < window->width; i++)
            *samples++ = MAX(lowest - LAPSE_RATE * MAX(elevation[i], 0.0F), COLDEST);
    }
}

static enum biome biome_of(float temperature, float moisture, float water, bool is_sea) {
    size_t zone = 0;
    while (zone + 1 < COUNT(zones) &&
           (temperature > zones[zone].warmest || moisture > zones[zone].wettest))
        zone++;
    return zones[zone].biome == ICE ? ICE
           : is_sea                 ? OCEAN
           : water > 0              ? FRESH_WATER
                                    : zones[zone].biome;
}

void biome_rule(const struct world *world, const struct field *inputs, const struct field *field,
                struct scratch *scratch) {
    (void)world, (void)scratch;
    const struct window *window = &field->window;
    float *samples = field->samples[LAYER_BIOME];
    for (int j = 0; j < window->height; j++) {
        const float *elevation = field_row(inputs, LAYER_ELEVATION, window, j);
        const float *water = field_row(inputs, LAYER_WATER, window, j);
        const float *moisture = field_row(inputs, LAYER_MOISTURE, window, j);
        const float *temperature = field_row(inputs, LAYER_TEMPERATURE, window, j);
        for (int i = 0; i < window->width; i++) {
            bool is_bed = !(inputs->flat_sea || (inputs->flat_inland && elevation[i] > 0));
            float surface = elevation[i] + (is_bed ? water[i] : 0);
            *samples++ = (float)biome_of(temperature[i], moisture[i], water[i],
                                         surface <= (water[i] > 0 ? air.tidal : 0));
        }
    }
}
