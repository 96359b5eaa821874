/* Spreads the parent's SHORE over the children with new detail, which settles where the land is. */
#include "terrain/eroded/shores.h"
#include "terrain/eroded/steps/upsample.h"
#include "terrain/exact.h"

static const struct {
    double roughness;  /* each level's detail over the last's; above 1/2, coasts stay ragged */
    float inland_kept; /* inland, a child keeps this share of its lowest parent's SHORE */
    float mouth_kept;  /* and a river's mouth this share of its own parent's */
    float offshore;    /* the SHORE beyond which the waves do not smooth the floor */
} coast = {
    .roughness = 0.55,
    .inland_kept = 0.25F,
    .mouth_kept = 0.5F,
    .offshore = -0.002F,
};

/* The sea takes only children of a parent that is sea or beside it, and none of a lake. A parent
 * that is sea keeps the child that holds its node, so no river loses its mouth. */
SIMD_INLINE float child_shore(float noise, float own, float across, float down, float corner,
                              float lake, bool holds_node) {
    float lowest = lake <= 0 ? own : MIN(MIN(own, across), MIN(down, corner));
    float shore = level_blend(own, across, down, corner) + noise;
    float inland = MAX(shore, lowest * coast.inland_kept),
          mouth = MIN(shore, own * coast.mouth_kept);
    return lowest > 0 ? inland : ((own <= 0) & holds_node) ? mouth : shore;
}

struct mix {
    int land, sea;
};

static struct mix spread_shore(const struct refinement *work) {
    struct cells cells = work->level.cells;
    int stride = work->parent->cells.width, land = 0, sea = 0;
    float noise = (float)(work->erosion->shore_noise * exact_pow(coast.roughness, work->depth - 1));
    float ragged = step_raggedness(work);
    for (int j = 0; j < cells.height; j++) {
        const float *restrict own = first_parent(work, SHORE) + j / 2 * stride;
        const float *restrict next = own + (j % 2 ? stride : -stride);
        const float *restrict lake = first_parent(work, LAKE) + j / 2 * stride;
        const float *restrict node_x = first_parent(work, NODE_X) + j / 2 * stride;
        const float *restrict node_y = first_parent(work, NODE_Y) + j / 2 * stride;
        const uint32_t *restrict dice = work->dice + j * cells.width;
        float *restrict row = work->level.arrays[SHORE] + j * cells.width;
        for (ptrdiff_t i = 0; i < cells.width / 2; i++) {
            float size = noise * (own[i] < coast.offshore ? 1 : ragged);
            int node = (int)(2 * node_x[i]) + 2 * ((int)(2 * node_y[i]) ^ (j & 1));
            float west = child_shore(size * roll(dice[2 * i], DIE_SHORE), own[i], own[i - 1],
                                     next[i], next[i - 1], lake[i], node == 0);
            float east = child_shore(size * roll(dice[2 * i + 1], DIE_SHORE), own[i], own[i + 1],
                                     next[i], next[i + 1], lake[i], node == 1);
            row[2 * i] = west;
            row[2 * i + 1] = east;
            land |= (west > 0) | (east > 0) | (own[i] > 0);
            sea |= (west <= 0) | (east <= 0) | (own[i] <= 0);
        }
    }
    return (struct mix){land, sea};
}

/* A cell that may not change keeps its size, so that a strait which must stay open stays wide. */
static void keep_sea_whole(struct refinement *work) {
    float *restrict shore = work->level.arrays[SHORE];
    float *restrict parents = SCRATCH_ARRAY(work->scratch, float, work->sheet.count);
    float *restrict wishes = SCRATCH_ARRAY(work->scratch, float, work->sheet.count);
    float *restrict sea = work->spare;
    repeat(first_parent(work, SHORE), work->parent->cells.width, work->level.cells, parents);
    ptrdiff_t count = work->sheet.count;
    for (ptrdiff_t i = 0; i < count; i++) {
        wishes[i] = shore[i] > 0 ? 0 : 1;
        sea[i] = parents[i] > 0 ? 0 : 1;
    }
    shores_move(&work->sheet, wishes, sea, work->scratch);
    for (ptrdiff_t i = 0; i < count; i++) {
        float kept = parents[i] * coast.mouth_kept - shore[i];
        shore[i] = sea[i] == wishes[i] ? shore[i] : kept;
    }
}

STEP(coast, .halo = SHORES_HALO, .writes = BIT(SHORE)) {
    struct mix has = spread_shore(work);
    work->conditions |= has.land ? ANY_LAND : ALL_SEA;
    if (has.land && has.sea)
        keep_sea_whole(work);
}
