#include "render/cover.h"

void SIMD_DEFINE(cover_add)(const float *restrict samples, size_t count, float low, float high,
                            int byte, uint32_t *restrict texels) {
    float factor = 255 / (high - low);
    for (size_t i = 0; i < count; i++) {
        int32_t level = (int32_t)((samples[i] - low) * factor + 0.5F);
        texels[i] |= (uint32_t)CLAMP(level, 0, 255) << 8 * byte;
    }
}

void SIMD_DEFINE(cover_tops)(const float *restrict elevations, const float *restrict standing,
                             size_t count, float *restrict tops) {
    for (size_t i = 0; i < count; i++)
        tops[i] = MAX(elevations[i], 0.0F) + standing[i];
}
