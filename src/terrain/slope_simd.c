#include "terrain/slope.h"

/* In degrees, for a tangent of 0 or more. libm's may round differently from one machine to the
 * next. The angle is halved twice, which leaves a tangent under 0.42 for Gregory's series. */
SIMD_INLINE float angle_of(float tangent) {
    float half = tangent / (1 + sqrtf(1 + tangent * tangent));
    float quarter = half / (1 + sqrtf(1 + half * half)), series = 0;
    for (int odd = 15; odd > 0; odd -= 2)
        series = 1 / (float)odd - series * quarter * quarter;
    return MIN(quarter * series * (float)(4 / DEGREE), 90.0F);
}

/* Differences come first, so that the height itself costs no precision. */
SIMD_INLINE float rise(const float *at, ptrdiff_t along, ptrdiff_t across) {
    return (at[along - across] - at[-along - across]) + 2 * (at[along] - at[-along]) +
           (at[along + across] - at[-along + across]);
}

void SIMD_DEFINE(slope_row)(const float *restrict elevations, ptrdiff_t stride, int count,
                            float spacing, float *restrict slopes) {
    for (int i = 0; i < count; i++) {
        float east = rise(&elevations[i], 1, stride), south = rise(&elevations[i], stride, 1);
        slopes[i] = angle_of(sqrtf(east * east + south * south) / (8 * spacing));
    }
}
