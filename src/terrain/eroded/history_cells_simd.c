#include "terrain/eroded/history_cells.h"

#include "terrain/eroded/overlay.h"

static const struct {
    double hillsides; /* the spacing, in their lengths, that hides half of their steepness */
    double hidden;    /* the share of it that the broader slopes do not give away */
    float dunes;      /* the SAND at which they cover half of the ground */
    float floors;     /* cells over which a floor's edge fades */
} told = {
    .hillsides = 0.8,
    .hidden = 0.8,
    .dunes = 0.75F * DUNES_START,
    .floors = 3,
};

/* Benches have cliffs, however gentle their plateau is. */
static void find_hidden_slopes(const struct landform *landform, double spacing, trait slopes) {
    const struct world *world = landform->world;
    for (int landscape = 0; landscape < LANDSCAPE_COUNT; landscape++) {
        const struct landscape_row *row = &landscape_rows[landscape];
        double share = spacing / (told.hillsides * row->hillslope * landform->erosion.scale);
        slopes[landscape] =
            (float)(told.hidden * MAX(row->slope, 0.15 * row->beds) * sqrt(share / (1 + share)) *
                    world->max_elevation * landform->erosion.unit_slope);
    }
}

SIMD_INLINE float floor_share(float plain) {
    return CLAMP(0.5F - plain * (1 / told.floors), 0.0F, 1.0F);
}

void SIMD_DEFINE(history_cells)(const struct landform *landform, const struct level *level,
                                struct cells cells, enum layer layer, double spacing,
                                float *restrict values) {
    trait slopes;
    find_hidden_slopes(landform, spacing, slopes);
    for (int64_t y = cells.y; y < cells.y + cells.height; y++, values += cells.width) {
        ptrdiff_t at = cells_index(level->cells, cells.x, y);
        const float *restrict plain = level->arrays[PLAIN] + at, *restrict bars =
                                                                     level->arrays[BARS] + at;
        const float *restrict steepness = level->arrays[STEEPNESS] + at;
        const float *restrict sand = level->arrays[SAND] + at;
        const int32_t *restrict kinds = level_kinds(level) + at;
        if (layer == LAYER_SHELTER)
            memcpy(values, level->arrays[SHELTER] + at, sizeof *values * (size_t)cells.width);
        for (int i = 0; layer == LAYER_FLOORS && i < cells.width; i++)
            values[i] = floor_share(plain[i]);
        for (int i = 0; layer == LAYER_DRIFT && i < cells.width; i++)
            values[i] = MIN(MAX(sand[i] * (0.5F / told.dunes), bars[i]), 1.0F);
        for (int i = 0; layer == LAYER_ROUGHNESS && i < cells.width; i++)
            values[i] = trait_of(slopes, kinds[i]) * MIN(sqrtf(steepness[i]), STEEPEST_SHARE) *
                        (1 - floor_share(plain[i]));
    }
}
