/* Land, inland water and sea floor as one surface, from about -1 to 1. Stateless. */
#pragma once

#include "terrain/eroded/landform.h"

/* The floor falls gently across a shelf, to where SHORE is -`shelf`, and then steeply. */
typedef void level_surface_kernel(float shelf, const float *shore, const float *height,
                                  size_t count, float *surface);
SIMD_DECLARE(level_surface);

/* The other way about: the SHORE of a floor that is some share of min_elevation deep. */
typedef float shore_at_depth_kernel(float shelf, float depth);
SIMD_DECLARE(shore_at_depth);

/* The heights of the cells in lakes, and infinity elsewhere. */
typedef void lake_surface_kernel(const float *lake, const float *height, size_t count,
                                 float *surface);
SIMD_DECLARE(lake_surface);
