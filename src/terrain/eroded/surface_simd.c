#include "terrain/eroded/level.h"

/* As shares of min_elevation. */
#define SHELF_DEPTH 0.045F
#define SLOPE_DEPTH 0.42F

void SIMD_DEFINE(level_surface)(float shelf, const float *restrict shore,
                                const float *restrict height, size_t count,
                                float *restrict surface) {
    for (size_t i = 0; i < count; i++) {
        float out = -shore[i] / shelf, drop = out * out * out * out;
        float depth = SHELF_DEPTH * out + SLOPE_DEPTH * drop / (drop + 20);
        surface[i] = shore[i] > 0 ? height[i] : -depth;
    }
}
