/* Land, inland water and sea floor as one surface, from about -1 to 1. Stateless. */
#pragma once

#include "terrain/eroded/landform.h"

/* The floor falls gently across a shelf, to where SHORE is -`shelf`, and then steeply. */
typedef void level_surface_kernel(float shelf, const float *shore, const float *height,
                                  size_t count, float *surface);
SIMD_DECLARE(level_surface);

enum { SINKING_HALO = 6 };

/* Finer levels will settle all of a coarse level's heights, and grow its hillsides back. Its lakes
 * and larger rivers are given here as they will end, so that they keep one height at every zoom.
 * Returns the heights of the level's cells in the scratch, with SINKING_HALO more rings spoilt. */
typedef const float *sunk_heights_kernel(const struct erosion *erosion, int depth,
                                         const struct level *level, struct scratch *scratch);
SIMD_DECLARE(sunk_heights);

/* The heights of the cells in lakes, and infinity elsewhere. */
typedef void lake_surface_kernel(const float *lake, const float *height, size_t count,
                                 float *surface);
SIMD_DECLARE(lake_surface);
