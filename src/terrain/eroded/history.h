/* What the erosion did to the ground, as the layers that its cover is worked out from. Stateless.
 */
#pragma once

#include "terrain/eroded/pyramid.h"

/* Writes those of them that a field has. False only for lack of memory, or if a memo was put off.
 */
bool history_fill(struct pyramid *pyramid, const struct field *field);
