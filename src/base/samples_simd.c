#include "base/samples.h"

#include "base/util.h"

void SIMD_DEFINE(samples_set)(float *samples, size_t count, float value) {
    for (size_t i = 0; i < count; i++)
        samples[i] = value;
}

void SIMD_DEFINE(samples_raise)(float *samples, size_t count, float least) {
    for (size_t i = 0; i < count; i++)
        samples[i] = MAX(samples[i], least);
}

/* The compiler will not reorder a float reduction, so it is spelt out in lanes. */
struct bounds SIMD_DEFINE(samples_bounds)(const float *samples, size_t count) {
    enum { LANES = 32 };
    float lowest[LANES], highest[LANES];
    for (size_t i = 0; i < LANES; i++)
        lowest[i] = highest[i] = samples[0];
    for (size_t first = 0; first < count; first += LANES) {
        size_t lanes = MIN(LANES, count - first);
        for (size_t i = 0; i < lanes; i++) {
            lowest[i] = MIN(lowest[i], samples[first + i]);
            highest[i] = MAX(highest[i], samples[first + i]);
        }
    }
    struct bounds bounds = {lowest[0], highest[0]};
    for (size_t i = 1; i < LANES; i++)
        bounds = (struct bounds){MIN(bounds.lowest, lowest[i]), MAX(bounds.highest, highest[i])};
    return bounds;
}

void SIMD_DEFINE(samples_subtract)(float *restrict samples, const float *restrict amounts,
                                   size_t count) {
    for (size_t i = 0; i < count; i++)
        samples[i] -= amounts[i];
}

void SIMD_DEFINE(samples_depths)(const float *restrict samples, const float *restrict added,
                                 size_t count, float *restrict depths) {
    for (size_t i = 0; i < count; i++)
        depths[i] = (samples[i] < 0 ? -samples[i] : 0) + (added ? added[i] : 0);
}
