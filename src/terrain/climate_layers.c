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

const char *const biome_names[BIOME_COUNT + 1] = {
    [BIOME_OCEAN] = "ocean",
    [BIOME_FRESH_WATER] = "fresh_water",
    [BIOME_ICE] = "ice",
    [BIOME_TUNDRA] = "tundra",
    [BIOME_TAIGA] = "taiga",
    [BIOME_DESERT] = "desert",
    [BIOME_STEPPE] = "steppe",
    [BIOME_TEMPERATE_FOREST] = "temperate_forest",
    [BIOME_TEMPERATE_RAINFOREST] = "temperate_rainforest",
    [BIOME_SAVANNA] = "savanna",
    [BIOME_TROPICAL_FOREST] = "tropical_forest",
    [BIOME_TROPICAL_RAINFOREST] = "tropical_rainforest",
};

/* After Robert Whittaker's diagram. The first that is neither too warm nor too wet is taken. */
static const struct {
    float warmest, wettest;
    enum biome biome;
} zones[] = {
    {-12, 1, BIOME_ICE},
    {-4, 1, BIOME_TUNDRA},
    {WARMEST, 0.22F, BIOME_DESERT},
    {19, 0.45F, BIOME_STEPPE},
    {4, 1, BIOME_TAIGA},
    {19, 0.85F, BIOME_TEMPERATE_FOREST},
    {19, 1, BIOME_TEMPERATE_RAINFOREST},
    {WARMEST, 0.55F, BIOME_SAVANNA},
    {WARMEST, 0.8F, BIOME_TROPICAL_FOREST},
    {WARMEST, 1, BIOME_TROPICAL_RAINFOREST},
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
    return zones[zone].biome == BIOME_ICE ? BIOME_ICE
           : is_sea                       ? BIOME_OCEAN
           : water > 0                    ? BIOME_FRESH_WATER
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
