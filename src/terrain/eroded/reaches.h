/* Lists the rivers that a map shows as curves, for a field that wants them so. Stateless. */
#pragma once

#include "terrain/eroded/paint.h"
#include "terrain/world.h"

/* Appends those of some cells to the field's reaches. False only for lack of memory. */
bool reaches_list(const struct world *world, const struct pen *pen, const struct level *level,
                  struct cells cells, struct scratch *scratch, const struct field *field);
