/* The ground as it looks: the colour of its cover and its water, with no light on them, and the
 * height of the trees, bushes and stones that stand on it. Stateless. */
#pragma once

#include "terrain/world.h"

/* Writes LAYER_COLOUR and LAYER_STANDING, for a field with `flat_inland` and a `pixel`. */
layer_rule dress_rule;

#define DRESS_INPUTS                                                                               \
    (COVER_LAYERS | LAYER_BIT(LAYER_ELEVATION) | LAYER_BIT(LAYER_MOISTURE) | LAYER_BIT(LAYER_WATER))
#define DRESS_HINTS LAYER_BIT(LAYER_RIVERS)
