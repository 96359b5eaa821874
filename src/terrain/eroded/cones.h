/* Volcanoes. Each is born inside one cell that holds no river, so it dams none, and a bit
 * in KIND marks all that cell's descendants. Its shape follows from that cell's place. Stateless.
 */
#pragma once

#include "terrain/eroded/erosion.h"
#include "terrain/eroded/level.h"

/* Marks the children of the parents that give birth. `level` holds whole parents. Returns the bits
 * that it may have set. */
int32_t cones_found(const struct erosion *erosion, int depth, const struct level *parent,
                    const struct level *level);

/* The bits of KIND for the cones that are still taking shape at some depth. */
int32_t cones_growing(const struct erosion *erosion, int depth);

/* A root whose cells are less than this many of the landscapes' metres is too fine to give birth to
 * large ones. */
#define CONES_LOST 1000

/* A lone cone with its crater, from 1 at its rim to 0 at its foot, which is `out` = 1. */
float cone_with_crater(float out);

enum cone_part { CONE_BODY, CONE_CRATER };

/* Adds one part of the cones that have some bits to `heights`, which is laid out as `cells`. */
void cones_add(const struct erosion *erosion, int depth, const struct level *level, int32_t bits,
               enum cone_part part, struct cells cells, float *heights);
