/* One of the HISTORY_LAYERS in some of a level's cells, for samples of some spacing. Stateless. */
#pragma once

#include "terrain/eroded/landform.h"

typedef void history_cells_kernel(const struct landform *landform, const struct level *level,
                                  struct cells cells, enum layer layer, double spacing,
                                  float *values);
SIMD_DECLARE(history_cells);
