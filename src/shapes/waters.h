/* The sea, lakes and wide rivers as polygons. Each is valid, and two that meet share their edge.
 * Stateless. */
#pragma once

#include "base/features.h"
#include "base/field.h"

/* The field is over the features' window. It has elevations with inland water at its surface, and
 * in a world with rivers, LAYER_RIVERS and LAYER_LAKES. */
void waters_trace(const struct field *field, struct scratch *scratch, struct features *features);
