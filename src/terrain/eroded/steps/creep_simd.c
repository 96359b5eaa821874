/* Blurs the hillsides. A cell moves less than half way to its lowest neighbour, or to the nearest
 * one above it, so no two change places. */
#include "terrain/eroded/steps/step.h"

enum { CREEP_PASSES = 2 };

static const struct {
    float farthest; /* the share of the way to another cell's height that one pass may go */
} creeping = {
    .farthest = 0.45F,
};

static void creep(struct refinement *work) {
    struct span span = next_pass(&work->sheet);
    const float *restrict height = work->level.arrays[HEIGHT];
    const int32_t *restrict pinned = level_ways(&work->level);
    const float *restrict levees = work->levees;
    float *restrict crept = work->spare;
    ptrdiff_t width = work->sheet.width;
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        /* As unsigned bits, every step down sorts after every step up. */
        uint32_t least_up = 0x7f000000, bits;
        float pull = 0, down = 0, up, step;
#define LOOK(way, offset, nearness)                                                                \
    step = height[i + (offset)] - height[i];                                                       \
    pull += step * ((nearness) * (nearness) / 8);                                                  \
    down = MIN(down, step);                                                                        \
    memcpy(&bits, &step, sizeof bits);                                                             \
    least_up = MIN(least_up, bits);
        EACH_WAY(LOOK)
        memcpy(&up, &least_up, sizeof up);
        float grain = GRAIN * height[i];
        float lowest = MAX(creeping.farthest * down + grain, levees[i] - height[i]);
        lowest = MIN(lowest, 0.0F);
        float highest = MAX(creeping.farthest * up - grain, 0.0F);
        crept[i] = height[i] + (pinned[i] == WAY_UNDECIDED ? CLAMP(pull, lowest, highest) : 0);
    }
    keep_spare_heights(work);
}

STEP(creep, .halo = CREEP_PASSES, .reads = BIT(HEIGHT) | BIT(WAY) | BIT(LEVEES),
     .writes = BIT(HEIGHT)) {
    for (int pass = 0; pass < CREEP_PASSES; pass++)
        creep(work);
}
