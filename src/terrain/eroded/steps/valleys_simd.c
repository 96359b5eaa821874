/* Spreads the height of each river that has a floodplain to the ground around it, as a smooth
 * surface. Farther out than that reaches, a coarser level has done so already. */
#include "terrain/eroded/rivers.h"
#include "terrain/eroded/steps/upsample.h"

enum { REACH = 4, VALLEYS_HALO = 2 * REACH }; /* in parents, and in children */

static const struct {
    float inherited; /* the weight of the parent's own value, beside the smallest river's */
} valley = {
    .inherited = 0.002F,
};

/* Laid out as step_parent_cells(). */
struct means {
    struct cells cells;
    float *shifts, *weights; /* the weighted sum of what is to be added, and of its weights */
    const float *heights;
};

struct source {
    int column, row;
    float x, y, height, weight;
};

static void spread(const struct means *means, struct source source) {
    int first = MAX(source.column - REACH, 0),
        end = MIN(source.column + REACH + 1, means->cells.width);
    for (int j = MAX(source.row - REACH, 0); j < MIN(source.row + REACH + 1, means->cells.height);
         j++) {
        float south = (float)(j - source.row) + 0.5F - source.y;
        ptrdiff_t row = (ptrdiff_t)j * means->cells.width;
#pragma GCC ivdep
        for (int i = first; i < end; i++) {
            float east = (float)(i - source.column) + 0.5F - source.x;
            float squared = east * east + south * south;
            float near = MAX(1 - squared * (1.0F / (REACH * REACH)), 0.0F);
            float weight = source.weight * (near * near) * (near * near);
            means->shifts[row + i] += weight * (source.height - means->heights[row + i]);
            means->weights[row + i] += weight;
        }
    }
}

static void spread_row(const struct refinement *work, const struct means *means, int row,
                       int32_t *found) {
    const struct level *parent = work->parent;
    struct cells cells = means->cells;
    float least =
        (float)rivers_discharge(work->erosion, PLAIN_WIDE / 2 / work->erosion->floodplain);
    ptrdiff_t first = cells_index(parent->cells, cells.x, cells.y + row);
    size_t count = sheet_find((struct span){first, first + cells.width}, parent->arrays[DISCHARGE],
                              least, found);
    for (const int32_t *at = found; at < found + count; at++) {
        int column = (int)(*at - first);
        spread(means, (struct source){column, row, parent->arrays[NODE_X][*at],
                                      parent->arrays[NODE_Y][*at],
                                      work->parent_height[row * cells.width + column],
                                      parent->arrays[DISCHARGE][*at] / least});
    }
}

STEP(valleys, .halo = VALLEYS_HALO, .writes = BIT(VALLEY)) {
    struct cells cells = step_parent_cells(work->level.cells);
    size_t count = cells_count(cells), bytes = count * sizeof(float);
    float *heights = SCRATCH_ARRAY(work->scratch, float, count);
    struct means means = {cells, memset(scratch_take(work->scratch, bytes), 0, bytes),
                          memset(scratch_take(work->scratch, bytes), 0, bytes), heights};
    int32_t *found = SCRATCH_ARRAY(work->scratch, int32_t, cells.width + 1);
    settle_parents(work, VALLEY, heights);
    for (int row = 0; row < cells.height; row++)
        spread_row(work, &means, row, found);
    for (size_t i = 0; i < count; i++)
        heights[i] += means.shifts[i] / (means.weights[i] + valley.inherited);
    upsample(heights + cells.width + 1, cells.width, work->level.cells, work->level.arrays[VALLEY]);
    work->sheet.spoilt += VALLEYS_HALO;
}
