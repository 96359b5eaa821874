/* Spreads a parent's smooth arrays over its children, for the steps. Stateless. */
#pragma once

#include "terrain/eroded/steps/step.h"

/* The blend of the four nearest parents, by 9, 3, 3 and 1. */
SIMD_INLINE float blend(float own, float across, float down, float corner) {
    return own + (3 * ((across - own) + (down - own)) + (corner - own)) * (1 / 16.0F);
}

/* `parents` points at the parent of the first child. */
static inline void upsample(const float *parents, int stride, struct cells cells, float *children) {
    for (int j = 0; j < cells.height; j++) {
        const float *restrict own = parents + j / 2 * stride;
        const float *restrict next = own + (j % 2 ? stride : -stride);
        float *restrict row = children + j * cells.width;
        for (ptrdiff_t i = 0; i < cells.width / 2; i++) {
            row[2 * i] = blend(own[i], own[i - 1], next[i], next[i - 1]);
            row[2 * i + 1] = blend(own[i], own[i + 1], next[i], next[i + 1]);
        }
    }
}

/* Gives each child its own parent's value. */
static inline void repeat(const float *parents, int stride, struct cells cells, float *children) {
    for (int j = 0; j < cells.height; j++) {
        const float *restrict own = parents + j / 2 * stride;
        float *restrict row = children + j * cells.width;
        for (ptrdiff_t i = 0; i < cells.width / 2; i++)
            row[2 * i] = row[2 * i + 1] = own[i];
    }
}

static inline const float *first_parent(const struct refinement *work, enum level_array array) {
    struct cells cells = work->level.cells;
    return work->parent->arrays[array] + cells_index(work->parent->cells, cells.x / 2, cells.y / 2);
}

static inline void upsample_array(const struct refinement *work, enum level_array array) {
    upsample(first_parent(work, array), work->parent->cells.width, work->level.cells,
             work->level.arrays[array]);
}

/* Copies an array of the parent's heights, settled, into one laid out as step_parent_cells(). */
static inline void settle_parents(const struct refinement *work, enum level_array array,
                                  float *heights) {
    struct cells cells = step_parent_cells(work->level.cells);
    struct settling settling = erosion_settling(work->erosion, work->depth);
    for (int j = 0; j < cells.height; j++) {
        const float *restrict from =
            work->parent->arrays[array] + cells_index(work->parent->cells, cells.x, cells.y + j);
        float *restrict to = heights + j * cells.width;
        if (settling.share == 0)
            memcpy(to, from, sizeof *to * (size_t)cells.width);
        for (int i = 0; settling.share > 0 && i < cells.width; i++)
            to[i] = settled(settling, from[i]);
    }
}

/* Whether an array is at least some value in every parent that is read. */
static inline bool is_all_above(const struct refinement *work, enum level_array array,
                                float least) {
    struct cells cells = step_parent_cells(work->level.cells);
    int below = 0;
    for (int j = 0; j < cells.height && !below; j++) {
        const float *row =
            work->parent->arrays[array] + cells_index(work->parent->cells, cells.x, cells.y + j);
        for (int i = 0; i < cells.width; i++)
            below |= row[i] < least;
    }
    return !below;
}
