/* Leaves a square with one sea. Enclosed water is filled if it is small, and otherwise gets a
 * strait to the ocean, across the lowest land. Stateless. */
#pragma once

#include "terrain/eroded/level.h"

/* Changes SHORE, which must be sea at the edge. Water with a cell that is `kept` is never filled,
 * and `tolls` multiply the cost of digging. Both may be NULL. */
void straits_open(const struct level *level, const bool *kept, const float *tolls,
                  struct scratch *scratch);
