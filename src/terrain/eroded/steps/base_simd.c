/* Makes the first levels follow the user's own heightmap. */
#include "terrain/eroded/steps/upsample.h"

/* The share of their growth that hillsides keep where their shape is known. */
#define STILL_GROWING 0.2F

/* Where a river was cut through a base, the hillsides stand as high as the base did. */
STEP(restore, .halo = 0, .reads = BIT(FLOOR), .writes = BIT(FLOOR)) {
    upsample(first_parent(work, LIFT), work->parent->cells.width, work->level.cells, work->spare);
    for (ptrdiff_t i = 0; i < work->sheet.count; i++)
        work->floor[i] += work->spare[i];
}

#define TRACED (BIT(FLOOR) | BIT(RISE) | BIT(CUT))

STEP(trace, .halo = 0, .reads = TRACED | BIT(STEEPNESS), .writes = TRACED) {
    const struct fine_base *fine = &work->erosion->fine;
    const float *added = fine->added;
    struct cells known = cells_below((struct cells){0, 0, fine->root_side, fine->root_side});
    for (int depth = 1; depth < work->depth; depth++, known = cells_below(known))
        added += cells_count(known);
    struct cells cells = cells_shared(known, cells_grown(work->level.cells, -work->sheet.spoilt));
    for (int64_t y = cells.y; y < cells.y + cells.height; y++) {
        const float *row = added + cells_index(known, cells.x, y);
        for (ptrdiff_t i = cells_index(work->level.cells, cells.x, y), end = i + cells.width;
             i < end; i++) {
            work->floor[i] +=
                *row++ * (float)(work->level.arrays[STEEPNESS][i] > 0); /* a flat has none */
            work->rise[i] *= STILL_GROWING;
            work->cut[i] = 1;
        }
    }
}
