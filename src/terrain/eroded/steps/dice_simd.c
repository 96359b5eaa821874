/* Gives each cell its random bytes and its node, from its position alone. */
#include "terrain/eroded/steps/step.h"

STEP(dice, .halo = 0, .writes = BIT(NODE_X) | BIT(NODE_Y)) {
    struct cells cells = work->level.cells;
    uint64_t seed = random_branch(work->erosion->seed, work->depth);
    uint32_t *restrict columns = SCRATCH_ARRAY(work->scratch, uint32_t, cells.width);
    for (int i = 0; i < cells.width; i++)
        columns[i] =
            (uint32_t)random_branch(seed, erosion_column(work->erosion, work->depth, cells.x + i));
    for (int j = 0; j < cells.height; j++) {
        uint32_t row = (uint32_t)random_branch(~seed, cells.y + j);
        uint32_t *restrict dice = work->dice + j * cells.width;
        float *restrict node_x = work->level.arrays[NODE_X] + j * cells.width;
        float *restrict node_y = work->level.arrays[NODE_Y] + j * cells.width;
        for (int i = 0; i < cells.width; i++) {
            uint32_t bits = random_point(columns[i], row), more = random_point(bits, row);
            dice[i] = bits ^ bits >> 16;
            node_x[i] = 0.5F + NODE_SPREAD * roll(more, 24);
            node_y[i] = 0.5F + NODE_SPREAD * roll(more, 16);
        }
    }
}
