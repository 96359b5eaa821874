/* The root of the drainage pyramid. This is the one level that is worked out a whole square at a
 * time, and it is kept as a memo. Stateless. */
#pragma once

#include "terrain/eroded/landform.h"

/* Fills the first ROOT_ARRAYS of `level` at its cells. These are false for lack of memory, or if a
 * memo was put off. */
bool root_fill(const struct landform *landform, const struct workspace *workspace,
               struct level *level);

/* The moisture of some root cells, from 0 to 1. */
bool root_moisture(const struct landform *landform, const struct workspace *workspace,
                   struct cells cells, float *moisture);

/* For samples too far apart to be simulated: puts the first square's root in the place of its
 * shape. */
bool root_show(const struct landform *landform, const struct workspace *workspace,
               const struct window *window, const struct land_shape *shape);
