/* Finishes a level that has no land. */
#include "terrain/eroded/steps/step.h"

#define EMPTIED (BIT(HEIGHT) | BIT(AREA) | BIT(DISCHARGE) | BIT(TALLY))

STEP(flood, .halo = 0, .writes = EMPTIED | BIT(WAY) | BIT(LEVEES)) {
    const struct level *level = &work->level;
    size_t count = cells_count(level->cells);
    for (int array = 0; array < LEVEL_ARRAYS; array++)
        if (EMPTIED & BIT(array))
            memset(level->arrays[array], 0, count * sizeof(float));
    memset(work->levees, 0, count * sizeof(float));
    int32_t *ways = level_ways(level);
    for (size_t i = 0; i < count; i++)
        ways[i] = WAY_NONE;
}
