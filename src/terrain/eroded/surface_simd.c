#include "terrain/eroded/surface.h"

#include "terrain/eroded/sheet.h"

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

void SIMD_DEFINE(level_surface)(float shelf, const float *restrict shore,
                                const float *restrict height, size_t count,
                                float *restrict surface) {
    for (size_t i = 0; i < count; i++) {
        float out = -shore[i] / shelf, drop = out * out * out * out;
        float depth = sea_floor.shelf_depth * out +
                      sea_floor.slope_depth * drop / (drop + sea_floor.slope_middle);
        surface[i] = shore[i] > 0 ? height[i] : -depth;
    }
}

static const struct {
    float hillside; /* cells of catchment up to which nothing sinks */
    float shallows; /* cells beyond a wide river's edge that sink with it */
} sinking = {
    .hillside = 8,
    .shallows = 0.5F,
};

static float *settled_heights(const struct erosion *erosion, int depth, const struct level *level,
                              struct scratch *scratch) {
    size_t count = cells_count(level->cells);
    float *restrict ends = SCRATCH_ARRAY(scratch, float, count);
    memcpy(ends, level->arrays[HEIGHT], count * sizeof *ends);
    for (struct settling settling; (settling = erosion_settling(erosion, ++depth)).share > 0;)
        for (size_t i = 0; i < count; i++)
            ends[i] = settled(settling, ends[i]);
    return ends;
}

/* How much of its present height each cell keeps. It never grows downstream, so no pit opens. */
static const float *shares_kept(const struct level *level, struct scratch *scratch) {
    struct sheet sheet = sheet_of(level->cells);
    const float *restrict area = level->arrays[AREA], *restrict lake = level->arrays[LAKE];
    const float *restrict bank = level->arrays[BANK];
    const int32_t *restrict ways = level_ways(level);
    float *shares[] = {SCRATCH_ARRAY(scratch, float, sheet.count),
                       SCRATCH_ARRAY(scratch, float, sheet.count)};
    float end = sqrtf(SETTLED_AREA), per_root = 1 / (end - sqrtf(sinking.hillside));
    int has_wide = 0;
    for (ptrdiff_t i = 0; i < sheet.count; i++) {
        float share = CLAMP((end - sqrtf(area[i])) * per_root, 0.0F, 1.0F);
        shares[0][i] = shares[1][i] = lake[i] > 0 ? share : 0;
        has_wide |= bank[i] < sinking.shallows;
    }
    for (int pass = 0; has_wide && pass < SINKING_HALO; pass++) {
        struct span span = next_pass(&sheet);
        const float *restrict from = shares[pass % 2];
        float *restrict to = shares[(pass + 1) % 2];
        for (ptrdiff_t i = span.first; i < span.end; i++) {
            float next = MIN(downstream_of(&from[i], ways[i], sheet.width), from[i]);
            to[i] = bank[i] < sinking.shallows ? next : from[i];
        }
    }
    return shares[SINKING_HALO % 2];
}

const float *SIMD_DEFINE(sunk_heights)(const struct erosion *erosion, int depth,
                                       const struct level *level, struct scratch *scratch) {
    const float *restrict height = level->arrays[HEIGHT];
    if (erosion_settling(erosion, depth + 1).share == 0)
        return height;
    float *restrict sunk = settled_heights(erosion, depth, level, scratch);
    const float *restrict kept = shares_kept(level, scratch);
    size_t count = cells_count(level->cells);
    for (size_t i = 0; i < count; i++)
        sunk[i] += kept[i] * (height[i] - sunk[i]);
    return sunk;
}

void SIMD_DEFINE(lake_surface)(const float *restrict lake, const float *restrict height,
                               size_t count, float *restrict surface) {
    for (size_t i = 0; i < count; i++)
        surface[i] = lake[i] <= 0 ? height[i] : INFINITY;
}
