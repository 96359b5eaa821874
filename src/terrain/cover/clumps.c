#include "terrain/cover/clumps.h"

#include "base/util.h"
#include "terrain/random.h"

/* Samples to a cell, between which they fade in. */
#define FADE_FROM 0.7
#define FADE_TO 2.2

struct clumps clumps_open(uint64_t seed, double size, double extent, const struct window *window,
                          struct scratch *scratch) {
    int64_t period = (int64_t)MAX(round(extent / size), 1);
    struct clumps clumps = {seed, extent / (double)period, .count = window->width};
    clumps.shown =
        (float)CLAMP((clumps.cell / window->spacing - FADE_FROM) / (FADE_TO - FADE_FROM), 0.0, 1.0);
    if (clumps.shown == 0)
        return clumps;
    uint32_t *keys = SCRATCH_ARRAY(scratch, uint32_t, 2 * window->width);
    float *across = SCRATCH_ARRAY(scratch, float, window->width);
    for (int i = 0; i < window->width; i++) {
        double place = window_x(window, i) / clumps.cell;
        int64_t column = (int64_t)floor(place) % period + period;
        across[i] = (float)(place - floor(place));
        keys[i] = (uint32_t)random_branch(~seed, column % period);
        keys[window->width + i] = (uint32_t)random_branch(~seed, (column + 1) % period);
    }
    clumps.keys[0] = keys;
    clumps.keys[1] = keys + window->width;
    clumps.across = across;
    return clumps;
}
