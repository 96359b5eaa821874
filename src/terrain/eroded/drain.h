/* Gives a whole square of ground its drainage, by Barnes, Lehman and Mulla's priority flood from
 * the sea. Hollows fill to their lowest outlet. Stateless. */
#pragma once

#include "terrain/eroded/landform.h"

/* The land's cells from the sea upstream, in the scratch. */
struct drainage {
    const int32_t *order;
    size_t count;
};

/* Takes SHORE and HEIGHT, with only sea at the top and bottom. Sets HEIGHT, AREA and WAY to
 * keep the invariant. */
struct drainage drain_level(const struct landform *landform, const struct level *level,
                            struct scratch *scratch);

/* Adds up RUNOFF into DISCHARGE, which starts at 0. */
void drain_runoff(struct drainage drainage, const struct level *level);
