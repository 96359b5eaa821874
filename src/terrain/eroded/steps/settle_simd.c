/* Lowers the parent by what the hillsides will add. */
#include "terrain/eroded/steps/upsample.h"

STEP(settle, .halo = 0, .writes = BIT(FLOOR)) {
    struct cells cells = step_parent_cells(work->level.cells);
    settle_parents(work, HEIGHT, work->parent_height);
    upsample(work->parent_height + cells.width + 1, cells.width, work->level.cells, work->floor);
}
