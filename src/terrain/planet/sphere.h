/* Points on a unit sphere, and noise over it, which has no seam and no poles. Stateless. */
#pragma once

#include <math.h>
#include <stddef.h>
#include <stdint.h>

#include "base/simd.h"

struct vector3 {
    float x, y, z;
};

static inline float dot3(struct vector3 a, struct vector3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline struct vector3 less3(struct vector3 a, struct vector3 b) {
    return (struct vector3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline struct vector3 cross3(struct vector3 a, struct vector3 b) {
    return (struct vector3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline struct vector3 unit3(struct vector3 a) {
    float per_length = 1 / sqrtf(dot3(a, a) + 1e-12F);
    return (struct vector3){a.x * per_length, a.y * per_length, a.z * per_length};
}

/* Some points, which it borrows. */
struct sphere_points {
    const float *x, *y, *z;
    int count;
    double spacing; /* radians; finer detail is left out */
};

struct sphere_noise {
    int branch;       /* of the seed */
    double frequency; /* of the first octave, in cells to a radian */
    double gain;
    size_t octaves; /* at most */
};

/* Ken Perlin's gradient noise, from about -1 to 1. */
typedef void sphere_noise_fill_kernel(uint64_t seed, struct sphere_noise noise,
                                      const struct sphere_points *points, float *samples);
SIMD_DECLARE(sphere_noise_fill);
