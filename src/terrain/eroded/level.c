#include "terrain/eroded/level.h"

#include <assert.h>
#include <string.h>

struct level level_in_memory(struct cells cells, float *memory) {
    struct level level = {cells};
    for (size_t array = 0; array < KEPT_ARRAYS; array++)
        level.arrays[array] = memory + array * cells_count(cells);
    return level;
}

struct level level_in_scratch(struct cells cells, struct scratch *scratch) {
    struct level level = {cells};
    for (size_t array = 0; array < LEVEL_ARRAYS; array++)
        level.arrays[array] = SCRATCH_ARRAY(scratch, float, cells_count(cells));
    return level;
}

void level_copy(const struct level *from, struct cells cells, const struct level *to) {
    assert(level_holds(from, cells) && level_holds(to, cells));
    for (int array = 0; array < KEPT_ARRAYS; array++)
        for (int64_t y = cells.y; y < cells.y + cells.height; y++)
            memcpy(to->arrays[array] + cells_index(to->cells, cells.x, y),
                   from->arrays[array] + cells_index(from->cells, cells.x, y),
                   sizeof(float) * (size_t)cells.width);
}
