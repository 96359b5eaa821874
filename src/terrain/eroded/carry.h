/* Carries flow along the ways that a client will trace. Stateless. */
#pragma once

#include "terrain/eroded/ground.h"

/* One ring goes to finding the steepest ways, and one to each pass along them. */
enum { COUNTING_PASSES = 12, CARRY_PASSES = 18, CARRY_HALO = 1 + COUNTING_PASSES + CARRY_PASSES };

/* Turns the cells that drain through each of a ground's samples into km², in the scratch. That is
 * right where the ground is right for CARRY_HALO samples around. */
typedef const float *carry_flow_kernel(const struct ground_reading *ground, const float *flow);
SIMD_DECLARE(carry_flow);
