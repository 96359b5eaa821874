/* A plausible climate for algorithms that have none: broad wet and dry regions. Stateless. */
#pragma once

#include "terrain/algorithm.h"

layer_fill plain_moisture;
