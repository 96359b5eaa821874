/* The moisture layer of an eroded world: the rain of its root, in patches. Stateless. */
#pragma once

#include "terrain/eroded/landform.h"

/* False only for lack of memory. */
bool moisture_fill(const struct landform *landform, const struct window *window,
                   const struct workspace *workspace, float *samples);
