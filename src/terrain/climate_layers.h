/* The layers that follow from warmth and wet, for any algorithm. Stateless. */
#pragma once

#include "terrain/world.h"

layer_rule cold_rule, temperature_rule, biome_rule;

/* The names of the biome layer's numbers, ending in NULL. */
extern const char *const biome_names[];

enum biome {
    BIOME_OCEAN,
    BIOME_FRESH_WATER,
    BIOME_ICE,
    BIOME_TUNDRA,
    BIOME_TAIGA,
    BIOME_DESERT,
    BIOME_STEPPE,
    BIOME_TEMPERATE_FOREST,
    BIOME_TEMPERATE_RAINFOREST,
    BIOME_SAVANNA,
    BIOME_TROPICAL_FOREST,
    BIOME_TROPICAL_RAINFOREST,
    BIOME_COUNT,
};

/* °C. No temperature is outside these. */
#define COLDEST (-90)
#define WARMEST 30

#define LAPSE_RATE 0.0065F /* °C lost in a metre */

/* The yearly mean in °C at the level of the sea, `y` metres south. */
double climate_by_the_sea(const struct world *world, double y);
