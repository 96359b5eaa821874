/* Reads a level at any spacing, in such a way that the samples drain as its cells do.
 *
 * The level's cells are no larger than the spacing, and each belongs to the sample nearest it. A
 * sample starts as the lowest of its cells. That cell drains into a neighbouring sample, so there
 * are no pits. It then moves towards the smooth surface, as far as keeps the order of heights along
 * the ways down. Stateless; what it returns is in the scratch.
 */
#pragma once

#include "terrain/eroded/level.h"

enum {
    EASING_PASSES = 3,
    EASING_HALO = 1 + EASING_PASSES, /* samples that are spoilt at each edge */
};

/* Whether the samples are exactly the cells. */
bool sampling_is_aligned(double cell, const struct window *window);

/* The cells that a window's samples own, and those that a spline reads for them. */
struct cells sampling_cells(double cell, const struct window *window);

enum pooling { POOL_LOWEST, POOL_HIGHEST };

/* The lowest or highest of the cells that each sample owns. */
typedef float *sampling_pool_kernel(const struct grid *grid, enum pooling pooling,
                                    const struct window *window, struct scratch *scratch);
SIMD_DECLARE(sampling_pool);

/* Moves pooled heights towards `smooth`. The sea is what is not above 0, and a sample that equals
 * its entry in `lakes` stays. Returns `heights` or another array. */
typedef float *sampling_ease_kernel(const float *smooth, const float *lakes, float *heights,
                                    const struct window *window, struct scratch *scratch);
SIMD_DECLARE(sampling_ease);

/* For samples that no level lies under: raises any land that is lower than all its neighbours to
 * the lowest of them. It spoils one ring. */
typedef const float *sampling_fill_pits_kernel(const float *heights, const struct window *window,
                                               struct scratch *scratch);
SIMD_DECLARE(sampling_fill_pits);
