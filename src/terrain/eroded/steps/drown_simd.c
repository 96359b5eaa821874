/* Lays the lakes and the sea over the inherited rivers. A river keeps its way through a lake. */
#include "terrain/eroded/steps/step.h"

#define DROWNED (BIT(HEIGHT) | BIT(AREA) | BIT(DISCHARGE) | BIT(WAY) | BIT(LAKE))

STEP(drown, .halo = 0, .reads = DROWNED | BIT(SHORE) | BIT(LAKE_LEVEL), .writes = DROWNED) {
    const struct level *level = &work->level;
    const float *restrict shore = level->arrays[SHORE], *restrict lake_level = work->lake_level;
    float *restrict height = level->arrays[HEIGHT], *restrict area = level->arrays[AREA];
    float *restrict discharge = level->arrays[DISCHARGE], *restrict lake = level->arrays[LAKE];
    int32_t *restrict ways = level_ways(level);
    ptrdiff_t count = work->sheet.count;
#pragma GCC ivdep
    for (ptrdiff_t i = 0; i < count; i++) {
        bool is_sea = shore[i] <= 0, in_lake = lake_level[i] > 0;
        bool is_still = is_sea | (ways[i] == WAY_NONE) | (in_lake & (ways[i] == WAY_UNDECIDED));
        float inland = in_lake ? lake_level[i] : height[i];
        height[i] = is_sea ? 0 : inland;
        lake[i] = is_sea ? LAKE_REACH : lake[i];
        area[i] = is_still ? 0 : area[i];
        discharge[i] = is_still ? 0 : discharge[i];
        ways[i] = is_still ? WAY_NONE : ways[i];
    }
}
