#include "terrain/planet/sphere.h"

#include "terrain/random.h"
#include "terrain/range.h"

enum { KEY_X = 0x1e35a7bd, KEY_Y = 0x2545f491, KEY_Z = 0x5bd1e995 };

/* Keeps every coordinate above 0, so that truncation rounds down. */
#define OFFSET 1024.0F

SIMD_INLINE float corner(uint32_t key_xy, uint32_t key_z, float x, float y, float z) {
    uint32_t bits = random_point(key_xy, key_z);
    return random_signed(bits) * x + random_signed(bits << 7) * y + random_signed(bits << 14) * z;
}

SIMD_INLINE float eased(float from, float to, float share) {
    return from + (to - from) * (share * share * (3 - 2 * share));
}

SIMD_INLINE float face(uint32_t key_xy, uint32_t key_z, float x, float y, float z) {
    return eased(
        eased(corner(key_xy, key_z, x, y, z), corner(key_xy + KEY_X, key_z, x - 1, y, z), x),
        eased(corner(key_xy + KEY_Y, key_z, x, y - 1, z),
              corner(key_xy + KEY_X + KEY_Y, key_z, x - 1, y - 1, z), x),
        y);
}

static void add_octave(uint64_t seed, float frequency, float weight,
                       const struct sphere_points *points, float *restrict samples) {
    const float *restrict xs = points->x, *restrict ys = points->y, *restrict zs = points->z;
    struct vector3 shift = {OFFSET + (float)random_fraction(seed, 0),
                            OFFSET + (float)random_fraction(seed, 1),
                            OFFSET + (float)random_fraction(seed, 2)};
    int count = points->count;
    for (int i = 0; i < count; i++) {
        float x = xs[i] * frequency + shift.x, y = ys[i] * frequency + shift.y,
              z = zs[i] * frequency + shift.z;
        int32_t column = (int32_t)x, row = (int32_t)y, layer = (int32_t)z;
        uint32_t key_xy = (uint32_t)column * KEY_X + (uint32_t)row * KEY_Y + (uint32_t)seed;
        uint32_t key_z = (uint32_t)layer * KEY_Z + (uint32_t)(seed >> 32);
        x -= (float)column, y -= (float)row, z -= (float)layer;
        samples[i] += weight * eased(face(key_xy, key_z, x, y, z),
                                     face(key_xy, key_z + KEY_Z, x, y, z - 1), z);
    }
}

void SIMD_DEFINE(sphere_noise_fill)(uint64_t seed, struct sphere_noise noise,
                                    const struct sphere_points *points, float *samples) {
    double frequency = noise.frequency, weight = 2 * sqrt(1 - noise.gain * noise.gain);
    for (int i = 0; i < points->count; i++)
        samples[i] = 0;
    for (size_t octave = 0; octave < noise.octaves;
         octave++, frequency *= 2, weight *= noise.gain) {
        double shown = detail_weight(2 / (frequency * points->spacing));
        if (shown > 0)
            add_octave(random_branch(random_branch(seed, noise.branch), (int64_t)octave),
                       (float)frequency, (float)(weight * shown), points, samples);
    }
}
