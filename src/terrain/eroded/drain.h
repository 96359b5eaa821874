/* Gives a whole square of ground its drainage, by Barnes, Lehman and Mulla's priority flood from
 * the sea. Hollows fill to their lowest outlet. Stateless. */
#pragma once

#include "terrain/eroded/landform.h"

/* Takes SHORE and HEIGHT, with only sea at the edge. Fills ponds, and sets HEIGHT, AREA and WAY to
 * keep the invariant. */
void drain_level(const struct landform *landform, const struct level *level,
                 struct scratch *scratch);
