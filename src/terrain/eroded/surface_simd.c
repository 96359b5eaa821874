#include "terrain/eroded/surface.h"

/* Depths are shares of min_elevation. */
static const struct {
    float shelf_depth;  /* gained across each width of the shelf */
    float slope_depth;  /* gained down the slope beyond it */
    float slope_middle; /* the fourth power of the widths out at which half of that is */
} sea_floor = {
    .shelf_depth = 0.045F,
    .slope_depth = 0.42F,
    .slope_middle = 20,
};

/* `out` is in widths of the shelf. */
SIMD_INLINE float depth_at(float out) {
    float drop = out * out * out * out;
    return sea_floor.shelf_depth * out +
           sea_floor.slope_depth * drop / (drop + sea_floor.slope_middle);
}

void SIMD_DEFINE(level_surface)(float shelf, const float *restrict shore,
                                const float *restrict height, size_t count,
                                float *restrict surface) {
    for (size_t i = 0; i < count; i++) {
        float depth = depth_at(-shore[i] / shelf);
        surface[i] = shore[i] > 0 ? height[i] : -depth;
    }
}

float SIMD_DEFINE(shore_at_depth)(float shelf, float depth) {
    float out = 0, step = 1 / sea_floor.shelf_depth;
    for (int halving = 0; halving < 18; halving++, step /= 2)
        out += depth_at(out + step) < depth ? step : 0;
    return -out * shelf;
}

void SIMD_DEFINE(lake_surface)(const float *restrict lake, const float *restrict height,
                               size_t count, float *restrict surface) {
    for (size_t i = 0; i < count; i++)
        surface[i] = lake[i] <= 0 ? height[i] : INFINITY;
}
