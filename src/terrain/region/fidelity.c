#include "terrain/region/fidelity.h"

#include "terrain/eroded/refine.h"
#include "terrain/eroded/swell.h"

enum { ROUNDS = 4, FINEST_SIDE = 512, DEEPEST = 3, BLOCK = 256 };

static const struct {
    float least;     /* the share of its height that a cell keeps in each round */
    float fall;      /* and of that, by which it stays above the next */
    float eagerness; /* a stream keeps some of a cell's children, so the others rise by this much
                        more */
    float smoothing; /* the most of its STEEPNESS that it loses */
} correcting = {
    .least = 0.1F,
    .fall = 0x1p-16F,
    .eagerness = 1.4F,
    .smoothing = 0.6F,
};

static struct level refined(const struct erosion *erosion, const struct level *root, int depth,
                            struct cells wanted, struct scratch *scratch) {
    struct cells extents[DEEPEST + 1];
    for (int at = depth; at > 0; wanted = step_parent_cells(extents[at--]))
        extents[at] = refine_extent(erosion, at, wanted, DETAIL_PARENT);
    struct level level = *root;
    for (int at = 1; at <= depth; at++) {
        struct level parent = level;
        level = refine_level(erosion, at, &parent, DETAIL_PARENT, extents[at], scratch);
    }
    return level;
}

/* Adds each cell of a block, as it will be read, to its ancestor's mean. */
static void add_block(const struct erosion *erosion, const struct level *root, int depth,
                      struct cells block, struct scratch *scratch, float *means) {
    size_t mark = scratch->used;
    struct level level = refined(erosion, root, depth, cells_grown(block, SWELL_HALO), scratch);
    const float *heights = SIMD(swollen_heights, erosion, depth, &level, scratch);
    for (int64_t y = block.y; y < block.y + block.height; y++)
        for (int64_t x = block.x; x < block.x + block.width; x++)
            means[cells_index(root->cells, x >> depth, y >> depth)] +=
                ldexpf(heights[cells_index(level.cells, x, y)], -2 * depth);
    scratch_rewind(scratch, mark);
}

static const float *means_of(const struct landform *landform, const struct level *level,
                             struct scratch *scratch) {
    size_t bytes = sizeof(float) * cells_count(level->cells);
    float *means = SCRATCH_ZEROS(scratch, float, cells_count(level->cells));
    int depth = 1, side = landform->easel.sheet.width;
    while (depth < DEEPEST && side << depth < FINEST_SIDE)
        depth++;
    memcpy(level->arrays[VALLEY], level->arrays[HEIGHT], bytes);
    for (int y = 0; y < side << depth; y += BLOCK)
        for (int x = 0; x < side << depth; x += BLOCK)
            add_block(&landform->erosion, level, depth, (struct cells){x, y, BLOCK, BLOCK}, scratch,
                      means);
    return means;
}

/* A cell goes no lower than the next. Then its hillsides grow less instead, as on a valley's floor.
 */
static void take_off(const struct level *level, int32_t cell, float excess) {
    float *height = &level->arrays[HEIGHT][cell], *lift = &level->arrays[LIFT][cell];
    float below = level->arrays[HEIGHT][level_next(level, cell)];
    float dropped = MIN(excess, *lift / correcting.eagerness);
    float room = *height - MAX(below * (1 + correcting.fall), correcting.least * *height);
    float lowered = MIN(excess - dropped, MAX(room, 0.0F));
    *lift -= correcting.eagerness * dropped;
    *height -= lowered;
    if (excess > 0)
        level->arrays[STEEPNESS][cell] *=
            1 - correcting.smoothing * (excess - dropped - lowered) / excess;
}

/* From the sea upstream. Beyond the sheet, a cell goes with the nearest on it. */
void fidelity_correct(const struct landform *landform, const struct level *level,
                      const struct marks *marks, struct drainage drainage,
                      struct scratch *scratch) {
    struct cells cells = level->cells, sheet = landform->easel.sheet;
    for (int round = 0; landform_is_home(landform, level) && round < ROUNDS; round++) {
        size_t mark = scratch->used;
        const float *means = means_of(landform, level, scratch);
        for (const int32_t *cell = drainage.order; cell < drainage.order + drainage.count; cell++) {
            int64_t x = cells.x + *cell % cells.width, y = cells.y + *cell / cells.width;
            ptrdiff_t near =
                cells_index(cells, CLAMP(x, 0, sheet.width - 1), CLAMP(y, 0, sheet.height - 1));
            if (marks->roles[*cell] == ROLE_NONE)
                take_off(level, *cell, means[near] - level->arrays[MEAN][near]);
        }
        scratch_rewind(scratch, mark);
    }
}
