/* Dunes and craters: the only hollows that do not drain, so they lie over the pyramid and are no
 * part of it. Stateless. */
#pragma once

#include "terrain/eroded/erosion.h"
#include "terrain/eroded/level.h"

/* What they add to some of a level's cells, in the scratch and laid out as those. NULL if there are
 * none. */
typedef float *overlay_of_kernel(const struct erosion *erosion, int depth,
                                 const struct level *level, struct cells cells,
                                 struct scratch *scratch);
SIMD_DECLARE(overlay_of);

/* Dunes start where SAND is this, and so does their landscape. */
#define DUNES_START 0.4F
