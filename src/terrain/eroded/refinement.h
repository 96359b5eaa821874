/* The working state while one level is made from its parent, and the steps that do it, in order.
 * For the *_simd.c files in this folder only. All its memory is scratch. */
#pragma once

#include "base/util.h"
#include "terrain/eroded/level.h"
#include "terrain/random.h"

/* The height of a cell that no river has reached yet. */
#define UNREACHED 1e9F

struct refinement {
    const struct erosion *erosion;
    int depth;
    float hillslope;            /* in cells */
    const struct level *parent; /* only level_parent_cells() of it are read */
    struct level *level;
    struct scratch *scratch;

    uint32_t *dice;       /* four random bytes for each cell */
    float *floor;         /* hillsides are not cut below this */
    float *parent_height; /* settled; laid out as level_parent_cells() */
};

/* What each random byte decides. */
enum die { DIE_ROUGHNESS = 0, DIE_ROUTE = 8, DIE_STEEPNESS = 16, DIE_SHORE = 24 };

/* From -1 to 1. */
SIMD_INLINE float roll(uint32_t dice, enum die die) {
    return ((float)(int32_t)(dice >> die & 255) - 127.5F) * (1 / 128.0F);
}

/* 1. Spreads the parent's smooth fields over the children, with some new detail. The coast is
 * settled here. Returns whether there is any land. */
typedef bool level_spread_kernel(struct refinement *work);
SIMD_DECLARE(level_spread);

/* 2. Redraws each river inside its own cells, and pins it. All other land is left UNREACHED. */
typedef void level_inherit_kernel(const struct refinement *work);
SIMD_DECLARE(level_inherit);

/* 3 to 6. Grows hillsides up from the rivers, cuts gullies into them, lets the soil creep, and
 * finds every cell's way down. */
typedef void level_erode_kernel(const struct refinement *work, bool with_flow);
SIMD_DECLARE(level_erode);
