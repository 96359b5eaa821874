/* Spreads a parent's arrays and rivers over its children, for the steps. Stateless. */
#pragma once

#include "terrain/eroded/floors.h"
#include "terrain/eroded/steps/step.h"

/* `parents` points at the parent of the first child. */
static inline void upsample(const float *parents, int stride, struct cells cells, float *children) {
    for (int j = 0; j < cells.height; j++) {
        const float *restrict own = parents + j / 2 * stride;
        const float *restrict next = own + (j % 2 ? stride : -stride);
        float *restrict row = children + j * cells.width;
        for (ptrdiff_t i = 0; i < cells.width / 2; i++) {
            row[2 * i] = level_blend(own[i], own[i - 1], next[i], next[i - 1]);
            row[2 * i + 1] = level_blend(own[i], own[i + 1], next[i], next[i + 1]);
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

/* One of the parent's arrays, laid out as step_parent_cells(), in the scratch. */
static inline float *copy_of_parents(const struct refinement *work, enum level_array array) {
    struct cells cells = step_parent_cells(work->level.cells);
    float *copy = SCRATCH_ARRAY(work->scratch, float, cells_count(cells));
    for (int j = 0; j < cells.height; j++)
        memcpy(copy + j * cells.width,
               work->parent->arrays[array] + cells_index(work->parent->cells, cells.x, cells.y + j),
               sizeof *copy * (size_t)cells.width);
    return copy;
}

/* Spreads such a copy over the children. */
static inline void upsample_copy(const struct refinement *work, const float *parents,
                                 float *children) {
    int stride = step_parent_cells(work->level.cells).width;
    upsample(parents + stride + 1, stride, work->level.cells, children);
}

/* The parent's bends whose discharge or area is at least some value. */
static inline struct bends step_bends(const struct refinement *work, enum level_array array,
                                      double least) {
    return rivers_find(work->parent, cells_grown(cells_above(work->level.cells), -BEND_STEPS),
                       array, MAX(least, RIVER_AREA), INFINITY, work->scratch);
}

/* All of them whose floors are wide among the children, and some others. */
static inline struct bends step_floor_bends(const struct refinement *work) {
    return step_bends(work, AREA,
                      floor_least_area(work->erosion, work->landscapes, FLOOR_WIDE / 2,
                                       2 * work->character.size));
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
