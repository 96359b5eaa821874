#include "terrain/eroded/level.h"

#include <assert.h>
#include <string.h>

struct level level_in_memory(struct cells cells, size_t arrays, float *memory) {
    struct level level = {cells};
    for (size_t array = 0; array < arrays; array++)
        level.arrays[array] = memory + array * cells_count(cells);
    return level;
}

struct level level_in_scratch(struct cells cells, struct scratch *scratch) {
    struct level level = {cells};
    for (size_t array = 0; array < LEVEL_ARRAYS; array++)
        level.arrays[array] = SCRATCH_ARRAY(scratch, float, cells_count(cells));
    return level;
}

void level_copy(const struct level *from, struct cells cells, size_t arrays,
                const struct level *to) {
    assert(level_holds(from, cells) && level_holds(to, cells));
    for (size_t array = 0; array < arrays; array++)
        for (int64_t y = cells.y; y < cells.y + cells.height; y++)
            memcpy(to->arrays[array] + cells_index(to->cells, cells.x, y),
                   from->arrays[array] + cells_index(from->cells, cells.x, y),
                   sizeof(float) * (size_t)cells.width);
}

/* The mean of a run, with the line's ends repeated. It writes a column, so twice is both ways. */
static void blur_across(int width, int height, int reach, const float *values, float *turned) {
    for (ptrdiff_t j = 0; j < height; j++, values += width) {
        double sum = 0;
        for (int i = -reach - 1; i < reach; i++)
            sum += values[CLAMP(i, 0, width - 1)];
        for (ptrdiff_t i = 0; i < width; i++) {
            sum += (double)values[MIN(i + reach, width - 1)] - values[MAX(i - reach - 1, 0)];
            turned[i * height + j] = (float)(sum / (2 * reach + 1));
        }
    }
}

void level_blur(struct cells cells, int reach, struct scratch *scratch, float *values) {
    size_t mark = scratch->used;
    float *turned = SCRATCH_ARRAY(scratch, float, cells_count(cells));
    for (int pass = 0; pass < 2; pass++) {
        blur_across(cells.width, cells.height, (reach + 1) / 2, values, turned);
        blur_across(cells.height, cells.width, (reach + 1) / 2, turned, values);
    }
    scratch_rewind(scratch, mark);
}
