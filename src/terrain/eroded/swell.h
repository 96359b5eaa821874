/* Finer levels will grow hillsides, and so raise the mean of the ground. A coarse level is read
 * with that height added, so that land does not swell as one zooms in. Lakes and all but the
 * smallest rivers get none, and have one height at every zoom. Stateless. */
#pragma once

#include "terrain/eroded/erosion.h"
#include "terrain/eroded/level.h"

enum { SWELL_HALO = 6 };

/* Whether any landscape has growth to come below some depth. */
bool swell_remains(const struct erosion *erosion, int depth);

/* What is to come for each, where STEEPNESS is 1, if no level adds over `most` of its rises. */
void swell_below(const struct erosion *erosion, int depth, double most, trait swells);

/* The heights of the level's cells, perhaps in the scratch, with SWELL_HALO more rings spoilt. */
typedef const float *swollen_heights_kernel(const struct erosion *erosion, int depth,
                                            const struct level *level, struct scratch *scratch);
SIMD_DECLARE(swollen_heights);
