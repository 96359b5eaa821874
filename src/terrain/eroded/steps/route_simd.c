/* Gives each hillside its way down and its catchment, which say what the next level inherits. */
#include "terrain/eroded/steps/step.h"

enum { AREA_PASSES = 6 };

_Static_assert(AREA_PASSES + 1 <= ACCUMULATED_MAX, "the areas must fit in bytes");

STEP(route, .halo = 1 + AREA_PASSES, .reads = BIT(HEIGHT) | BIT(AREA) | BIT(WAY),
     .writes = BIT(AREA) | BIT(WAY)) {
    int32_t *restrict found = SCRATCH_ARRAY(work->scratch, int32_t, work->sheet.count);
    route(&work->sheet, work->level.arrays[HEIGHT], level_ways(&work->level), NULL, found);
    const uint8_t *restrict counted =
        accumulate(&work->sheet, found, AREA_PASSES, AREA_PASSES + 1, work->scratch);
    float *restrict areas = work->level.arrays[AREA];
    int32_t *restrict ways = level_ways(&work->level);
    struct span span = current(&work->sheet);
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        areas[i] += (float)(counted[i] * (ways[i] == WAY_UNDECIDED));
        ways[i] = found[i];
    }
}
