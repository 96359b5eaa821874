/* What the noise algorithms share: how noise maps onto the elevation range, and how detail fades
 * with the spacing. Stateless. */
#pragma once

#include "base/soft_limit.h"
#include "terrain/world.h"

/* The standard deviation that noise is scaled to, where -1 to 1 is the whole range. A tile of
 * zoom 0 then spans most of the range, and one sample in twenty passes the knee. */
#define RANGE_DEVIATION 0.36
#define RANGE_KNEE 0.7F

/* The usual distance from trough to peak, in standard deviations. */
#define RANGE_DEVIATIONS (2 / RANGE_DEVIATION)

#define NOISE_DEFAULTS                                                                             \
    .layers = LAYER_BIT(LAYER_ELEVATION), .extent = 65536, .min_elevation = -2000,                 \
    .max_elevation = 3000
#define WAVELENGTH_PARAM "wavelength", PARAM_NUMBER, NULL, 0.1, 1e9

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

/* The same for a whole array, which is multiplied by `scale` first. */
typedef void range_apply_kernel(struct range range, float scale, float knee, float *samples,
                                size_t count);
SIMD_DECLARE(range_apply);

/* Scales what is above 0 and what is below separately, so that the coast stays put. */
typedef void range_apply_split_kernel(float deepest, float highest, float *samples, size_t count);
SIMD_DECLARE(range_apply_split);

#define SPLIT_KNEE 0.8F

/* What range_apply_split() turns into some share of the range, which is from 0 up to 1. */
static inline float range_unsplit(float share) {
    float room = 1 - SPLIT_KNEE, bent = MIN(MAX(share - SPLIT_KNEE, 0.0F) / room, 0.999F);
    return MIN(share, SPLIT_KNEE) + room * (sqrtf(1 + 4 * bent / (1 - bent)) - 1) / 2;
}

/* How much of some detail a spacing shows, given the samples per wave (or per noise cell) of that
 * detail. It fades in over one octave, centred on the limit of two samples. */
static inline double detail_weight(double samples) {
    return CLAMP(samples / 1.4 - 1, 0.0, 1.0);
}

/* How much of some detail is left when a smooth base of spacing `coarse` is taken away. Even a long
 * wave leaves its curvature behind. */
static inline double detail_left(double wavelength, double coarse) {
    return MIN(1, 3 * (coarse / wavelength) * (coarse / wavelength));
}
