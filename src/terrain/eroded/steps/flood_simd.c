/* Finishes a level that has no land. */
#include "terrain/eroded/steps/step.h"

STEP(flood, .halo = 0, .writes = BIT(HEIGHT) | BIT(AREA) | BIT(WAY)) {
    const struct level *level = &work->level;
    size_t count = cells_count(level->cells);
    memset(level->arrays[HEIGHT], 0, count * sizeof(float));
    memset(level->arrays[AREA], 0, count * sizeof(float));
    int32_t *ways = level_ways(level);
    for (size_t i = 0; i < count; i++)
        ways[i] = WAY_NONE;
}
