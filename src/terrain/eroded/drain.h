/* Gives a whole square of ground its drainage, by Barnes, Lehman and Mulla's priority flood from
 * the sea. Hollows fill to their lowest outlet, or else are cut open there. Stateless. */
#pragma once

#include "terrain/eroded/landform.h"
#include "terrain/eroded/marks.h"

/* Takes SHORE and HEIGHT, with only sea at the top and bottom. Sets HEIGHT, AREA and WAY to
 * keep the invariant. */
struct drainage drain_level(const struct landform *landform, const struct level *level,
                            const struct marks *marks, struct scratch *scratch);

/* Adds up RUNOFF into DISCHARGE, which starts at 0. */
void drain_runoff(struct drainage drainage, const struct level *level, const struct marks *marks);
