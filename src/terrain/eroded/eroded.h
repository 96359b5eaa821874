/* The layers of an eroded world, read from its drainage pyramid. What `island` and `continents`
 * share. Stateless. The functions that fill return false only for lack of memory. */
#pragma once

#include "terrain/eroded/landform.h"

layer_fill eroded_elevation, eroded_moisture, eroded_flow;
river_fill eroded_rivers;
double eroded_relief(const struct world *world, double fine, double coarse);
struct cost eroded_cost(const struct world *world, const struct window *window);

/* The members of struct algorithm that every eroded world has. */
#define ERODED_ALGORITHM(describe)                                                                 \
    .landform = (describe), .fixed_coast = true, .elevation = eroded_elevation,                    \
    .moisture = eroded_moisture, .flow = eroded_flow, .rivers = eroded_rivers,                     \
    .relief = eroded_relief, .cost = eroded_cost
