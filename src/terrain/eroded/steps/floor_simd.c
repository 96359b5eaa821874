/* The floor is the smooth ground that a level starts from. */
#include "terrain/eroded/steps/upsample.h"

static const struct {
    float dip; /* of the floor at the water's edge, in its rises */
} shoreline = {
    .dip = 3.8F,
};

STEP(floor, .halo = 0, .writes = BIT(FLOOR)) {
    upsample(first_parent(work, HEIGHT), work->parent->cells.width, work->level.cells, work->floor);
}

#define SHELVED (BIT(FLOOR) | BIT(CUT))

/* A blend of land and level water is too high beside the water. Left so, every shore would become
 * a wall. */
STEP(beaches, .halo = 0, .reads = SHELVED | BIT(SLOPE), .writes = SHELVED) {
    if (is_all_above(work, SHORE, TINY) && is_all_above(work, LAKE, TINY) &&
        is_all_above(work, BANK, TINY))
        return;
    struct cells cells = step_parent_cells(work->level.cells);
    float *restrict wet = copy_of_parents(work, SHORE), *restrict near = work->spare;
    const float *restrict lake = copy_of_parents(work, LAKE),
                          *restrict bank = copy_of_parents(work, BANK),
                          *restrict slope = work->slope;
    float *restrict floor = work->floor, *restrict cut = work->cut;
    for (size_t i = 0; i < cells_count(cells); i++)
        wet[i] = MIN(MIN(wet[i], bank[i]), lake[i]) <= 0 ? 1 : 0;
    upsample_copy(work, wet, near);
    struct span span = current(&work->sheet);
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        floor[i] -= shoreline.dip * MIN(near[i], 1 - near[i]) * slope[i];
        cut[i] = near[i] > 0 ? 1 : cut[i];
    }
}
