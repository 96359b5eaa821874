/* The layers that are plain noise, which any world can have. Stateless. */
#pragma once

#include "terrain/algorithm.h"

/* A plausible climate for algorithms that have none: broad wet and dry regions. */
layer_rule plain_moisture;

layer_rule plain_grain;

/* Noise from 0 to 1, for patches of wet and dry. */
void moisture_patches(uint64_t seed, double wavelength, double gain, const struct window *window,
                      struct scratch *scratch, float *samples);
