/* Gives each hillside its way down and its catchment, which say what the next level inherits. */
#include "terrain/eroded/steps/step.h"

enum { AREA_PASSES = 6 };

_Static_assert(AREA_PASSES + 1 <= ACCUMULATED_MAX, "the areas must fit in bytes");

static const struct {
    float noise;    /* in a cell's pull on streams, so that they do not follow the grid */
    float in_soil;  /* what is added to that where no bumps turn them */
    double valleys; /* metres of the cells from which it is this instead: */
    float wander;
} routing = {
    .noise = 0.15F,
    .in_soil = 0.12F,
    .valleys = 400,
    .wander = 0.5F,
};

STEP(route, .halo = 1, .reads = BIT(HEIGHT) | BIT(WAY) | BIT(SOIL), .writes = BIT(WAY)) {
    int32_t *found = SCRATCH_ARRAY(work->scratch, int32_t, work->sheet.count);
    float *restrict pull = work->spare;
    const uint32_t *restrict dice = work->dice;
    const float *restrict soil = work->soil;
    float noise = work->character.size < routing.valleys ? routing.noise : routing.wander;
    struct span span = current(&work->sheet);
    for (ptrdiff_t i = span.first; i < span.end; i++)
        pull[i] = 1 + (noise + routing.in_soil * soil[i]) * roll(dice[i], DIE_ROUTE);
    route(&work->sheet, work->level.arrays[HEIGHT], level_ways(&work->level), pull, found);
    span = current(&work->sheet);
    memcpy(level_ways(&work->level) + span.first, found + span.first,
           sizeof *found * (size_t)(span.end - span.first));
}

#define CATCHMENTS (BIT(AREA) | BIT(DISCHARGE))

STEP(catchments, .halo = AREA_PASSES, .reads = BIT(WAY) | BIT(RUNOFF) | CATCHMENTS,
     .writes = CATCHMENTS) {
    const int32_t *restrict ways = level_ways(&work->level);
    const uint8_t *restrict counted =
        accumulate(&work->sheet, &work->level, AREA_PASSES, work->scratch);
    const float *restrict runoff = work->level.arrays[RUNOFF];
    float *restrict areas = work->level.arrays[AREA], *restrict discharge =
                                                          work->level.arrays[DISCHARGE];
    struct span span = current(&work->sheet);
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float added = (float)(counted[i] * ((areas[i] == 0) & (ways[i] != WAY_NONE)));
        areas[i] += added;
        discharge[i] += added * runoff[i];
    }
}
