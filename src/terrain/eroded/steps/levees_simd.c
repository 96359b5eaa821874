/* Ground beside a river stays above the middle of the river's next step. Otherwise water would
 * leave the river wherever it runs along a slope. Ground beside a lake stays above the lake. */
#include "terrain/eroded/steps/step.h"

static const struct {
    float share;  /* of the step's fall, above its lower end */
    float buried; /* a stream that is more so has none */
    float least;  /* nor has one that drains fewer cells */
} levee = {
    .share = 0.55F,
    .buried = 0.65F,
    .least = 25,
};

STEP(levees, .halo = 2, .reads = BIT(HEIGHT) | BIT(WAY) | BIT(BURIED) | BIT(AREA),
     .writes = BIT(LEVEES)) {
    const float *restrict height = work->level.arrays[HEIGHT], *restrict buried = work->buried,
                          *restrict area = work->level.arrays[AREA];
    const int32_t *restrict ways = level_ways(&work->level);
    float *restrict midway = work->spare, *restrict levees = work->levees;
    ptrdiff_t width = work->sheet.width;
    struct span span = next_pass(&work->sheet);
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float below = downstream_of(&height[i], ways[i], width);
        bool has_none = (ways[i] == WAY_UNDECIDED) | (buried[i] > levee.buried) |
                        ((area[i] < levee.least) & (area[i] > 0));
        midway[i] = has_none ? 0 : below + levee.share * (height[i] - below);
    }
    span = next_pass(&work->sheet);
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float highest = 0;
#define RAISE(way, offset, nearness) highest = MAX(highest, midway[i + (offset)]);
        EACH_WAY(RAISE)
        levees[i] = highest;
    }
}
