#include "terrain/range.h"

void SIMD_DEFINE(range_apply)(struct range range, float scale, float knee, float *samples,
                              size_t count) {
    for (size_t i = 0; i < count; i++)
        samples[i] = range.middle + range.half * soft_limit(samples[i] * scale, knee);
}

void SIMD_DEFINE(range_apply_split)(float deepest, float highest, float *samples, size_t count) {
    for (size_t i = 0; i < count; i++)
        samples[i] = soft_limit(samples[i], SPLIT_KNEE) * (samples[i] > 0 ? highest : -deepest);
}
