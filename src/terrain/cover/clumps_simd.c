#include "terrain/cover/clumps.h"

#include "base/util.h"
#include "terrain/random.h"

/* In cells. A radius and the straying come to no more than 1. */
static const struct {
    float straying, least_radius, most_radius;
    float growing; /* the density, beyond its own luck, at which one is full-grown */
} clump = {.straying = 0.33F, .least_radius = 0.45F, .most_radius = 0.67F, .growing = 0.12F};

SIMD_INLINE float byte_of(uint32_t bits, int byte) {
    return (float)(int32_t)(bits >> 8 * byte & 255) * (1 / 255.0F);
}

/* Each has a rounded point. */
SIMD_INLINE void add_cells(const struct clumps *clumps, int side, uint32_t row_key, float south,
                           const float *restrict density, float *restrict heights,
                           float *restrict shades) {
    const uint32_t *restrict keys = clumps->keys[side];
    const float *restrict across = clumps->across;
    for (int i = 0, count = clumps->count; i < count; i++) {
        uint32_t bits = random_point(keys[i], row_key);
        bits ^= bits >> 16;
        float x = across[i] - (float)side + clump.straying * (2 * byte_of(bits, 0) - 1);
        float y = south + clump.straying * (2 * byte_of(bits, 1) - 1), size = byte_of(bits, 2);
        float grown = (density[i] * (1 + clump.growing) - byte_of(bits, 3)) * (1 / clump.growing);
        float radius = clump.least_radius + (clump.most_radius - clump.least_radius) * size;
        float squared = (x * x + y * y) / (radius * radius);
        float height = (1 - 0.5F * (squared + sqrtf(squared))) * (0.55F + 0.45F * size) *
                       CLAMP(grown, 0.0F, 1.0F);
        shades[i] = height > heights[i] ? random_signed(bits * 0x9e3779b9U) : shades[i];
        heights[i] = MAX(heights[i], height);
    }
}

void SIMD_DEFINE(clumps_row)(const struct clumps *clumps, double y, const struct clump_row *row) {
    double place = y / clumps->cell, north = floor(place);
    memset(row->heights, 0, sizeof(float) * (size_t)clumps->count);
    memset(row->shades, 0, sizeof(float) * (size_t)clumps->count);
    for (int down = 0; down < 2 && clumps->shown > 0; down++)
        for (int side = 0; side < 2; side++)
            add_cells(clumps, side, (uint32_t)random_branch(clumps->seed, (int64_t)north + down),
                      (float)(place - north - down), row->density, row->heights, row->shades);
}
