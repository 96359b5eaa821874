/* Spreads the parent's LAKE over the children with new detail, and gives each child in a lake that
 * lake's level. */
#include "base/samples.h"
#include "terrain/eroded/shores.h"
#include "terrain/eroded/steps/upsample.h"

static const struct {
    float noise;   /* cells, at each level */
    float calming; /* and what it loses for each cell from the shore, so that islets are few */
    float near;    /* cells: beside a shore, no parent counts as farther from it */
    float held;    /* the least depth, in LAKE, of a cell that must stay wet */
} lakeshore = {
    .noise = 2.9F,
    .calming = 3.0F,
    .near = 0.8F,
    .held = 0.7F,
};

/* The four parents nearest a child, with its own first. */
struct parents {
    ptrdiff_t at[4];
    float height[4];
};

static struct parents parents_of(const struct refinement *work, int x, int y) {
    struct cells cells = work->level.cells;
    struct parents parents;
    for (int n = 0; n < 4; n++) {
        int column = x / 2 + n % 2 * (x % 2 * 2 - 1), row = y / 2 + n / 2 * (y % 2 * 2 - 1);
        parents.at[n] = cells_index(work->parent->cells, cells.x / 2 + column, cells.y / 2 + row);
        parents.height[n] = work->parent->arrays[HEIGHT][parents.at[n]];
    }
    return parents;
}

/* The level of the one lake among them, if none of them is lower. Otherwise 0. */
static float level_among(const struct level *parent, const struct parents *parents) {
    float level = 0;
    for (int n = 0; n < 4; n++)
        if (parent->arrays[LAKE][parents->at[n]] <= 0)
            level = MAX(level, parents->height[n]);
    for (int n = 0; n < 4; n++)
        if (parents->height[n] < level)
            return 0;
    return level;
}

/* A river's children stay as it is, and so does the child that streams will run to. */
static bool is_fixed(const struct level *parent, ptrdiff_t own, int x, int y) {
    return parent->arrays[AREA][own] >= RIVER_AREA ||
           (parent->arrays[LAKE][own] <= 0 && (int)(2 * parent->arrays[NODE_X][own]) == x % 2 &&
            (int)(2 * parent->arrays[NODE_Y][own]) == y % 2);
}

static void make_wish(const struct refinement *work, int x, int y, float *wishes) {
    ptrdiff_t i = y * work->sheet.width + x;
    struct parents parents = parents_of(work, x, y);
    bool is_wet = work->parent->arrays[LAKE][parents.at[0]] <= 0;
    work->lake_level[i] = is_wet ? parents.height[0] : 0;
    if (is_fixed(work->parent, parents.at[0], x, y))
        wishes[i] = work->lake_level[i];
    else if (work->level.arrays[LAKE][i] <= 0)
        wishes[i] = level_among(work->parent, &parents);
    if (is_wet && wishes[i] != parents.height[0])
        wishes[i] = 0;
}

/* Without this, deep water beside dry land would outweigh the noise, and keep its cells' straight
 * edges for ever. */
static const float *spread_shallows(const struct refinement *work) {
    struct cells cells = step_parent_cells(work->level.cells);
    float *parents = copy_of_parents(work, LAKE);
    float *shallows = SCRATCH_ARRAY(work->scratch, float, work->sheet.count);
    for (size_t i = 0; i < cells_count(cells); i++)
        parents[i] = CLAMP(parents[i], -lakeshore.near, lakeshore.near);
    upsample_copy(work, parents, shallows);
    return shallows;
}

/* Sets `wetness` to at least 0 for each child that may be in a lake. */
static void spread_lakes(const struct refinement *work, float *restrict wetness) {
    float *restrict lake = work->level.arrays[LAKE];
    const uint32_t *restrict dice = work->dice;
    ptrdiff_t count = work->sheet.count;
    float ragged = step_raggedness(work);
    upsample_array(work, LAKE);
    repeat(first_parent(work, LAKE), work->parent->cells.width, work->level.cells, wetness);
    const float *restrict shallows = spread_shallows(work);
#pragma GCC ivdep
    for (ptrdiff_t i = 0; i < count; i++) {
        float near = shallows[i], far = lake[i];
        float noise = ragged * (lakeshore.noise - lakeshore.calming * fabsf(near));
        float value =
            2 * (fabsf(near) < lakeshore.near ? near : far) + noise * roll(dice[i], DIE_SHORE);
        lake[i] = value = MIN(value, LAKE_REACH);
        wetness[i] = -MIN(value, wetness[i]);
    }
}

STEP(lakeshores, .halo = SHORES_HALO, .writes = BIT(LAKE) | BIT(LAKE_LEVEL)) {
    size_t count = (size_t)work->sheet.count;
    float *lake = work->level.arrays[LAKE], *wishes = work->spare;
    memset(work->lake_level, 0, count * sizeof(float));
    if (is_all_above(work, LAKE, LAKE_REACH)) {
        SIMD_DEFINE(samples_set)(lake, count, LAKE_REACH);
        return;
    }
    int32_t *cells = SCRATCH_ARRAY(work->scratch, int32_t, count + 1);
    spread_lakes(work, work->spare);
    size_t found = sheet_find(current(&work->sheet), work->spare, 0, cells);
    memset(wishes, 0, count * sizeof(float));
    for (const int32_t *cell = cells; cell < cells + found; cell++)
        make_wish(work, *cell % work->level.cells.width, *cell / work->level.cells.width, wishes);
    shores_move(&work->sheet, wishes, work->lake_level, work->scratch);
    for (const int32_t *cell = cells; cell < cells + found; cell++) {
        bool is_wet = work->lake_level[*cell] > 0;
        if (is_wet != (lake[*cell] <= 0))
            lake[*cell] = is_wet ? -MAX(lake[*cell], lakeshore.held) : LAKE_REACH;
    }
}
