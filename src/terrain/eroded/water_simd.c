#include "terrain/eroded/water.h"

#include "terrain/eroded/paint.h"

static const struct {
    float scale;   /* metres of depth for each root of a metre from the edge */
    float bank;    /* metres from the edge within which it falls more gently than that */
    float deepest; /* as a share of min_elevation */
    float edge;    /* cells: a lake's samples are at least this far from its edge */
} bed = {
    .scale = 0.5F,
    .bank = 0.5F,
    .deepest = 0.5F,
    .edge = 0.1F,
};

/* So depth follows width, as in Leopold and Maddock's hydraulic geometry. */
SIMD_INLINE float depth_at(float from_edge) {
    return bed.scale * from_edge / sqrtf(from_edge + bed.bank);
}

/* Cells to the edge of the nearest lake or wide river. A lake has exactly its level's samples. */
SIMD_INLINE float edge_of(float bank, float lake, bool in_lake) {
    float wet = MIN(lake, -bed.edge), dry = MAX(lake, bed.edge) * (BANK_REACH / LAKE_REACH);
    return MIN(bank, in_lake ? wet : dry);
}

const float *SIMD_DEFINE(water_depths)(const struct waters *waters) {
    const struct ground_reading *ground = waters->ground;
    const struct landform *landform = ground->landform;
    size_t count = window_samples(&ground->window);
    const float *restrict surface = ground->surface, *restrict lakes = ground->lakes;
    const float *restrict bank = waters->bank, *restrict lake = waters->lake;
    const float *restrict discharge = waters->discharge;
    float *restrict depths = SCRATCH_ARRAY(ground->scratch, float, count);
    float cell = (float)ground->cell, per_spacing = (float)(1 / ground->window.spacing);
    float per_root = (float)landform->erosion.river_width * cell;
    float wide = (float)rivers_discharge(&landform->erosion, RIVER_WIDE);
    float least = (float)(pen_least(landform->erosion.least_river, ground->window.spacing) /
                          (ground->cell * ground->cell));
    float deepest = bed.deepest * (float)-landform->world->min_elevation;
    for (size_t i = 0; i < count; i++) {
        float inside = -edge_of(bank[i], lake[i], lakes[i] == surface[i]) * cell;
        float radius = per_root * sqrtf(discharge[i]);
        float thread = depth_at(radius) * MIN(2 * radius * per_spacing, 1.0F);
        bool is_thread = (discharge[i] >= MAX(least, 4 * RIVER_AREA)) & (discharge[i] < wide);
        float depth = MAX(depth_at(MAX(inside, 0.0F)), is_thread ? thread : 0);
        depths[i] = surface[i] > 0 ? MIN(depth, deepest) : 0;
    }
    return depths;
}

const float *SIMD_DEFINE(water_edges)(const struct waters *waters) {
    const struct ground_reading *ground = waters->ground;
    size_t count = window_samples(&ground->window);
    const float *restrict surface = ground->surface, *restrict lakes = ground->lakes;
    const float *restrict bank = waters->bank, *restrict lake = waters->lake;
    float *restrict edges = SCRATCH_ARRAY(ground->scratch, float, count);
    for (size_t i = 0; i < count; i++)
        edges[i] = MIN(edge_of(bank[i], lake[i], lakes[i] == surface[i]), RIVER_DISTANCE_REACH);
    return edges;
}

const float *SIMD_DEFINE(water_lakes)(const struct ground_reading *ground) {
    size_t count = window_samples(&ground->window);
    float *restrict in_lake = SCRATCH_ARRAY(ground->scratch, float, count);
    for (size_t i = 0; i < count; i++)
        in_lake[i] = ground->lakes[i] == ground->surface[i] ? 1 : 0;
    return in_lake;
}
