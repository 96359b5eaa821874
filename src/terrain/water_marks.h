/* Scores samples as a lake, a river or a river's mouth, for landmark.c. Stateless. */
#pragma once

#include "terrain/landmark.h"

/* What the field must have, with rivers and lakes at their surface. */
#define WATER_MARK_LAYERS                                                                          \
    (LAYER_BIT(LAYER_ELEVATION) | LAYER_BIT(LAYER_WATER) | LAYER_BIT(LAYER_FLOW) |                 \
     LAYER_BIT(LAYER_LAKES))

/* Higher is better, and below 0 is not such a place at all, though it may lead to one. The sample
 * must not be at the field's edge. */
double water_mark_score(const struct world *world, enum landmark landmark,
                        const struct field *field, ptrdiff_t at);
