/* Turns a level's catchments into the flow that users see. Stateless. */
#pragma once

#include "terrain/eroded/level.h"

/* One ring goes to finding the steepest ways, and one to each pass along them. */
enum { CARRY_PASSES = 12, CARRY_HALO = 1 + CARRY_PASSES };

/* The flow in cells, laid out as the level's arrays, in the scratch. It is right where the level is
 * right for CARRY_HALO cells around. */
typedef const float *carry_flow_kernel(const struct level *level, struct scratch *scratch);
SIMD_DECLARE(carry_flow);
