/* Hillsides that grow between the inherited rivers add height. The parent is lowered by as much
 * first, so that land does not swell as one zooms in. */
#include "terrain/eroded/steps/upsample.h"

static const struct {
    float share;   /* of a hillside's rise per cell */
    float grown;   /* cells: a hillside of about this length grows no more */
    float ignored; /* at this many times that length, nothing settles */
} settling = {
    .share = 0.35F,
    .grown = 2.6F,
    .ignored = 5,
};

/* Lowering every height by one rising function of itself keeps all their order. */
STEP(settle, .halo = 0, .writes = BIT(FLOOR)) {
    struct cells cells = step_parent_cells(work->level.cells);
    float ruggedness = (float)work->erosion->ruggedness,
          steepest = erosion_steepest(work->erosion, work->depth);
    float length = work->hillslope / settling.grown;
    float share = length < settling.ignored ? settling.share / (1 + length * length) : 0;
    for (int j = 0; j < cells.height; j++) {
        const float *restrict from =
            work->parent->arrays[HEIGHT] + cells_index(work->parent->cells, cells.x, cells.y + j);
        float *restrict to = work->parent_height + j * cells.width;
        for (int i = 0; i < cells.width; i++)
            to[i] = from[i] - share * erosion_steepness(ruggedness, steepest, from[i]);
    }
    upsample(work->parent_height + cells.width + 1, cells.width, work->level.cells, work->floor);
}
