#include "base/soft_limit.h"
#include "terrain/eroded/moisture.h"

/* Shelter takes the rain at most all the way to its square, or as far
 * the other way, so that a desert stays dry. */
static const struct {
    float shelter;
    float knee; /* where it starts to level off */
} wetting = {
    .shelter = 0.8F,
    .knee = 0.6F,
};

void SIMD_DEFINE(moisture_vary)(const float *restrict shelter, size_t count, float *restrict rain) {
    for (size_t i = 0; i < count; i++) {
        float usual = CLAMP(rain[i], 0.0F, 1.0F);
        float wetter = soft_limit(wetting.shelter * shelter[i], wetting.knee);
        rain[i] = usual + wetter * usual * (1 - usual);
    }
}
