#include "terrain/guide/distance.h"

void SIMD_DEFINE(distance_to_segment)(struct spot from, struct spot to, double reach,
                                      struct cells cells, float *squares) {
    struct cells near = cells_shared(cells, cells_near(from, to, reach));
    float run = (float)(to.x - from.x), drop = (float)(to.y - from.y);
    float per_square = 1 / (run * run + drop * drop + 1e-12F);
    float first = (float)((double)near.x + 0.5 - from.x);
    for (int64_t y = near.y; y < near.y + near.height; y++) {
        float *restrict row = squares + cells_index(cells, near.x, y);
        float south = (float)((double)y + 0.5 - from.y);
        for (int i = 0; i < near.width; i++) {
            float east = first + (float)i, along = (east * run + south * drop) * per_square;
            along = CLAMP(along, 0.0F, 1.0F);
            float dx = east - along * run, dy = south - along * drop;
            row[i] = MIN(row[i], dx * dx + dy * dy);
        }
    }
}

void SIMD_DEFINE(stamp_down)(const float *stamp, float level, struct cells cells, int32_t cell,
                             float *values) {
    struct cells own = {cells.x + cell % cells.width, cells.y + cell / cells.width, 1, 1};
    struct cells whole = cells_grown(own, STAMP_REACH), part = cells_shared(whole, cells);
    for (int64_t y = part.y; y < part.y + part.height; y++) {
        const float *restrict from = stamp + cells_index(whole, part.x, y);
        float *restrict row = values + cells_index(cells, part.x, y);
        for (int i = 0; i < part.width; i++)
            row[i] = MIN(row[i], level + from[i]);
    }
}
