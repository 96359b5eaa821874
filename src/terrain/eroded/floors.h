/* How wide a valley's floor is: its river's floodplain, or the trough that ice or gravel made.
 * Stateless. */
#pragma once

#include "terrain/eroded/rivers.h"

/* The half-width, in cells, at which a floor is painted. */
#define FLOOR_WIDE 1.1

/* Half-widths, in the cells of the bend's level, which are `size` of the landscapes' metres. */
double floor_fjord(const struct erosion *erosion, const struct bend *bend, double size);
double floor_radius(const struct erosion *erosion, const struct bend *bend, double size);

/* Whether a bend is a fjord's, whose whole trough is water. */
bool floor_is_drowned(const struct erosion *erosion, const struct bend *bend);

/* No river in some landscapes has a floor of this radius unless it drains so many cells. */
double floor_least_area(const struct erosion *erosion, unsigned landscapes, double radius,
                        double size);
