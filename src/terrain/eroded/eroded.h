/* The layers of an eroded world, read from its drainage pyramid. What `island` and `continents`
 * share. Stateless. */
#pragma once

#include "terrain/eroded/landform.h"

field_fill eroded_fill;
double eroded_relief(const struct world *world, double fine, double coarse);
struct cost eroded_cost(const struct world *world, const struct window *window);

/* The members of struct algorithm that every eroded world has. */
#define ERODED_ALGORITHM(describe)                                                                 \
    .landform = (describe), .fixed_coast = true, .simulate = eroded_fill, .relief = eroded_relief, \
    .cost = eroded_cost
