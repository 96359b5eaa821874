/* Maps noise onto a world's elevation range. Stateless, and it vectorises. */
#pragma once

#include "base/soft_limit.h"
#include "terrain/world.h"

/* The standard deviation that noise is scaled to, where -1 to 1 is the whole range. A tile of
 * zoom 0 then spans most of the range, and one sample in twenty passes the knee. */
#define RANGE_DEVIATION 0.36
#define RANGE_KNEE 0.7F

/* The usual distance from trough to peak, in standard deviations. */
#define RANGE_DEVIATIONS (2 / RANGE_DEVIATION)

struct range {
    float middle, half;
};

static inline struct range range_of(const struct world *world) {
    return (struct range){(float)((world->max_elevation + world->min_elevation) / 2),
                          (float)((world->max_elevation - world->min_elevation) / 2)};
}

/* Linear, except that the rare extremes are rounded off just inside the range. */
SIMD_INLINE float range_elevation(struct range range, float noise) {
    return range.middle + range.half * soft_limit(noise, RANGE_KNEE);
}

/* How much of some detail a spacing shows, given the samples per wave (or per noise cell) of that
 * detail. It fades in over one octave, centred on the limit of two samples. */
static inline double detail_weight(double samples) {
    return CLAMP(samples / 1.4 - 1, 0.0, 1.0);
}
