#include "terrain/eroded/level.h"

#include <string.h>

#include "base/util.h"
#include "terrain/exact.h"

struct level level_in_memory(struct cells cells, float *memory) {
    struct level level = {cells};
    for (size_t array = 0; array < LEVEL_ARRAYS; array++)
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
    for (int array = 0; array < LEVEL_ARRAYS; array++)
        for (int64_t y = cells.y; y < cells.y + cells.height; y++)
            memcpy(to->arrays[array] + cells_index(to->cells, cells.x, y),
                   from->arrays[array] + cells_index(from->cells, cells.x, y),
                   sizeof(float) * (size_t)cells.width);
}

float erosion_steepest(const struct erosion *erosion, int depth) {
    double hillsides = ldexp(erosion->root_cell, -depth) / erosion->hillslope;
    return (float)(erosion->steepest * exact_pow(MAX(hillsides / 2, 1), 0.42));
}
