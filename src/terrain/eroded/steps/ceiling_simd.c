/* Keeps summits under the height that a guide gives them. */
#include "terrain/eroded/steps/upsample.h"

/* The share of the room above it that a hillside may climb from one cell to the next. */
#define CLIMB 0.3F

STEP(ceiling, .halo = 0, .writes = BIT(CEILING)) {
    upsample_array(work, CEILING);
}

#define STOOPED (BIT(FLOOR) | BIT(RISE))

STEP(stoop, .halo = 0, .reads = STOOPED | BIT(CEILING), .writes = STOOPED) {
    const float *restrict ceiling = work->level.arrays[CEILING];
    float *restrict floor = work->floor, *restrict rise = work->rise;
    struct span span = current(&work->sheet);
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float room = ceiling[i] - floor[i];
        floor[i] += MIN(room, 0.0F) / 2;
        rise[i] = MIN(rise[i], CLIMB * fabsf(room));
    }
}
