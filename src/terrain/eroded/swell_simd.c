#include "terrain/eroded/swell.h"

#include "terrain/eroded/sheet.h"

/* The cells of catchment over which a stream's share falls to nothing. Up to the first, AREA is 0
 * in a level that is not a parent, so it must not matter. */
static const struct {
    float from, to;
} shares = {
    .from = 8,
    .to = 190,
};

static const float *aims_of(const struct erosion *erosion, int depth, const struct level *level,
                            struct scratch *scratch) {
    float *const *arrays = level->arrays;
    const float *restrict area = arrays[AREA], *restrict steepness = arrays[STEEPNESS];
    const float *restrict lake = arrays[LAKE], *restrict bank = arrays[BANK];
    const float *restrict plain = arrays[PLAIN], *restrict height = arrays[HEIGHT];
    const int32_t *restrict kinds = level_kinds(level);
    size_t count = cells_count(level->cells);
    float *restrict aims = SCRATCH_ARRAY(scratch, float, count);
    float end = sqrtf(shares.to), per_root = 1 / (end - sqrtf(shares.from));
    trait swells;
    swell_below(erosion, depth, INFINITY, swells);
#pragma GCC ivdep
    for (size_t i = 0; i < count; i++) {
        float share =
            CLAMP((end - sqrtf(area[i])) * per_root, 0.0F, 1.0F) * CLAMP(plain[i] + 1, 0.0F, 1.0F);
        float swell = trait_of(swells, kinds[i]) * steepness[i] * share;
        bool is_dry = (height[i] > 0) & (lake[i] > 0) & (bank[i] > 1);
        aims[i] = height[i] + (is_dry ? swell : 0);
    }
    for (size_t i = 0; erosion->has_ceilings && i < count; i++)
        aims[i] = MIN(aims[i], arrays[CEILING][i]);
    return aims;
}

const float *SIMD_DEFINE(swollen_heights)(const struct erosion *erosion, int depth,
                                          const struct level *level, struct scratch *scratch) {
    const float *heights = level->arrays[HEIGHT];
    if (!swell_remains(erosion, depth))
        return heights;
    struct sheet sheet = sheet_of(level->cells);
    const float *aims = erosion->has_means && depth == 0 ? level->arrays[MEAN]
                                                         : aims_of(erosion, depth, level, scratch);
    float *lifted[] = {SCRATCH_ARRAY(scratch, float, sheet.count),
                       SCRATCH_ARRAY(scratch, float, sheet.count)};
    memcpy(lifted[0], heights, sizeof *heights * (size_t)sheet.count);
    memcpy(lifted[1], heights, sizeof *heights * (size_t)sheet.count);
    for (int pass = 0; pass < SWELL_HALO; heights = lifted[pass++ % 2])
        sheet_lift(&sheet, erosion_least_rise(erosion, depth), level_ways(level), aims, heights,
                   lifted[pass % 2]);
    return heights;
}
