/* The layers that are plain noise, which any world can have. Stateless. */
#pragma once

#include "terrain/algorithm.h"

/* A plausible climate for algorithms that have none: broad wet and dry regions. */
layer_rule plain_moisture;

layer_rule plain_grain;
