/* What covers the ground: seven shares that sum to 1.
 *
 * Each follows from the slope, the warmth and the wet, and on an eroded world from what the erosion
 * did. Noise that is fixed to the ground makes their edges ragged. Where slopes or noise are too
 * fine for the spacing, the edges soften by as much, so a sample stays near the mean of those that
 * it covers. Stateless.
 */
#pragma once

#include "terrain/lattice_noise.h"
#include "terrain/world.h"

layer_rule cover_rule;

#define COVER_INPUTS                                                                               \
    (LAYER_BIT(LAYER_ELEVATION) | LAYER_BIT(LAYER_MOISTURE) | LAYER_BIT(LAYER_WATER))

/* °C in summer by the sea, `y` metres south. Trees and snow go by that, and not by the year's mean.
 */
float cover_summer(const struct world *world, double y);

struct cover_noise {
    const float *samples; /* in the scratch */
    float hidden;         /* the deviation of the octaves that are too fine to show */
};

/* Patches with a branch of the world's seed, and its extent. */
struct cover_noise cover_noise(const struct world *world, int branch, struct patches patches,
                               const struct window *window, struct scratch *scratch);
