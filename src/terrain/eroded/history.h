/* What the erosion did to the ground, as the layers that its cover is worked out from. Stateless.
 */
#pragma once

#include "terrain/eroded/pyramid.h"

#define HISTORY_LAYERS                                                                             \
    (LAYER_BIT(LAYER_ROUGHNESS) | LAYER_BIT(LAYER_SHELTER) | LAYER_BIT(LAYER_FLOORS) |             \
     LAYER_BIT(LAYER_DRIFT))

/* Writes those of them that a field has. False only for lack of memory, or if a memo was put off.
 */
bool history_fill(struct pyramid *pyramid, const struct field *field);
