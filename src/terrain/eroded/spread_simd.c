/* The first step of a level, and the sequence of them all. */
#include <string.h>

#include "terrain/eroded/refinement.h"
#include "terrain/eroded/rivers.h"
#include "terrain/eroded/sheet.h"
#include "terrain/exact.h"

/* Each level's coastal detail relative to the last. Above 1/2, coasts stay ragged at every zoom. */
#define SHORE_ROUGHNESS 0.55

/* Each level's shelter relative to the last. Near 1, small valleys are as green as great ones. */
#define SHELTER_DETAIL 0.96

/* How much steepness varies from cell to cell, at each level. */
#define STEEPNESS_NOISE 0.22F

/* Hillsides that grow between the inherited rivers add height: about this share of their rise per
 * cell. The parent is lowered by as much first, so that land does not swell as one zooms in. */
#define SETTLING 0.35F
/* Once a hillside is about this many cells long, it grows no more. */
#define SETTLED_HILLSLOPE 2.6F

/* The blend of the four nearest parents, by 9, 3, 3 and 1. */
SIMD_INLINE float blend(float own, float across, float down, float corner) {
    return own + (3 * ((across - own) + (down - own)) + (corner - own)) * (1 / 16.0F);
}

/* `parents` points at the parent of the first child. */
static void upsample(const float *parents, int stride, struct cells cells, float *children) {
    for (int j = 0; j < cells.height; j++) {
        const float *restrict own = parents + j / 2 * stride;
        const float *restrict next = own + (j % 2 ? stride : -stride);
        float *restrict row = children + j * cells.width;
        for (ptrdiff_t i = 0; i < cells.width / 2; i++) {
            row[2 * i] = blend(own[i], own[i - 1], next[i], next[i - 1]);
            row[2 * i + 1] = blend(own[i], own[i + 1], next[i], next[i + 1]);
        }
    }
}

static const float *first_parent(const struct refinement *work, enum level_array array) {
    struct cells cells = work->level->cells;
    return work->parent->arrays[array] + cells_index(work->parent->cells, cells.x / 2, cells.y / 2);
}

static void upsample_array(const struct refinement *work, enum level_array array) {
    upsample(first_parent(work, array), work->parent->cells.width, work->level->cells,
             work->level->arrays[array]);
}

static void throw_dice(const struct refinement *work) {
    struct cells cells = work->level->cells;
    uint64_t seed = random_branch(work->erosion->seed, work->depth);
    uint32_t *restrict columns = SCRATCH_ARRAY(work->scratch, uint32_t, cells.width);
    for (int i = 0; i < cells.width; i++)
        columns[i] = (uint32_t)random_branch(seed, cells.x + i);
    for (int j = 0; j < cells.height; j++) {
        uint32_t row = (uint32_t)random_branch(~seed, cells.y + j);
        uint32_t *restrict dice = work->dice + j * cells.width;
        float *restrict node_x = work->level->arrays[NODE_X] + j * cells.width;
        float *restrict node_y = work->level->arrays[NODE_Y] + j * cells.width;
        for (int i = 0; i < cells.width; i++) {
            uint32_t bits = random_point(columns[i], row), more = random_point(bits, row);
            dice[i] = bits ^ bits >> 16;
            node_x[i] = 0.5F + 0.44F * roll(more, 24);
            node_y[i] = 0.5F + 0.44F * roll(more, 16);
        }
    }
}

/* The sea takes only children of a parent that is sea or beside it, so no pond opens inland. And a
 * parent that is sea keeps the child that holds its node, so no river loses its mouth. */
SIMD_INLINE float child_shore(float smooth, float noise, float own, float across, float down,
                              float corner, bool holds_node) {
    float lowest = MIN(MIN(own, across), MIN(down, corner)), shore = smooth + noise;
    float inland = MAX(shore, lowest / 4), mouth = MIN(shore, own / 2);
    return lowest > 0 ? inland : ((own <= 0) & holds_node) ? mouth : shore;
}

static bool settle_coast(const struct refinement *work) {
    struct cells cells = work->level->cells;
    int stride = work->parent->cells.width, land = 0;
    float noise = (float)(work->erosion->shore_noise * exact_pow(SHORE_ROUGHNESS, work->depth - 1));
    for (int j = 0; j < cells.height; j++) {
        const float *restrict own = first_parent(work, SHORE) + j / 2 * stride;
        const float *restrict next = own + (j % 2 ? stride : -stride);
        const float *restrict node_x = first_parent(work, NODE_X) + j / 2 * stride;
        const float *restrict node_y = first_parent(work, NODE_Y) + j / 2 * stride;
        const uint32_t *restrict dice = work->dice + j * cells.width;
        float *restrict row = work->level->arrays[SHORE] + j * cells.width;
        for (ptrdiff_t i = 0; i < cells.width / 2; i++) {
            int node = (int)(2 * node_x[i]) + 2 * ((int)(2 * node_y[i]) ^ (j & 1));
            float west = child_shore(blend(own[i], own[i - 1], next[i], next[i - 1]),
                                     noise * roll(dice[2 * i], DIE_SHORE), own[i], own[i - 1],
                                     next[i], next[i - 1], node == 0);
            float east = child_shore(blend(own[i], own[i + 1], next[i], next[i + 1]),
                                     noise * roll(dice[2 * i + 1], DIE_SHORE), own[i], own[i + 1],
                                     next[i], next[i + 1], node == 1);
            row[2 * i] = west;
            row[2 * i + 1] = east;
            land |= (west > 0) | (east > 0);
        }
    }
    return land;
}

/* Lowering every height by one rising function of itself keeps all their order. */
static void settle_parent(const struct refinement *work) {
    struct cells cells = level_parent_cells(work->level->cells);
    float ruggedness = (float)work->erosion->ruggedness,
          steepest = erosion_steepest(work->erosion, work->depth);
    float length = work->hillslope / SETTLED_HILLSLOPE;
    float share = length < 5 ? SETTLING / (1 + length * length) : 0;
    for (int j = 0; j < cells.height; j++) {
        const float *restrict from =
            work->parent->arrays[HEIGHT] + cells_index(work->parent->cells, cells.x, cells.y + j);
        float *restrict to = work->parent_height + j * cells.width;
        for (int i = 0; i < cells.width; i++)
            to[i] = from[i] - share * erosion_steepness(ruggedness, steepest, from[i]);
    }
    upsample(work->parent_height + cells.width + 1, cells.width, work->level->cells, work->floor);
}

/* While cells are far larger than hillsides, steepness keeps following the height, except on the
 * valley floors that have far less. */
static void spread_steepness(const struct refinement *work) {
    float ruggedness = (float)work->erosion->ruggedness,
          steepest = erosion_steepest(work->erosion, work->depth);
    float following = work->hillslope < 0.5F ? 0.7F : 0;
    float *restrict steepness = work->level->arrays[STEEPNESS];
    const float *restrict floor = work->floor;
    const uint32_t *restrict dice = work->dice;
    size_t count = cells_count(work->level->cells);
    upsample_array(work, STEEPNESS);
    for (size_t i = 0; following > 0 && i < count; i++) {
        float usual = erosion_steepness(ruggedness, steepest, floor[i] + SHORE_RELIEF);
        float hilly = 2.5F * steepness[i] / usual - 1;
        steepness[i] += following * CLAMP(hilly, 0.0F, 1.0F) * (usual - steepness[i]);
    }
    for (size_t i = 0; i < count; i++)
        steepness[i] *= 1 + STEEPNESS_NOISE * roll(dice[i], DIE_STEEPNESS);
}

bool SIMD_DEFINE(level_spread)(struct refinement *work) {
    throw_dice(work);
    settle_parent(work);
    spread_steepness(work);
    return settle_coast(work);
}

static void spread_banks(const struct refinement *work) {
    float *restrict bank = work->level->arrays[BANK];
    size_t count = cells_count(work->level->cells);
    upsample_array(work, BANK);
    for (size_t i = 0; i < count; i++)
        bank[i] = CLAMP(2 * bank[i], -4 * BANK_REACH, BANK_REACH);
    rivers_add_banks(work->erosion, work->depth, work->parent, work->level);
}

/* Each level adds how far a cell lies below its neighbours, relative to how much they differ. The
 * sum follows the valleys of every size, and holds still as one zooms in. */
static void spread_shelter(const struct refinement *work) {
    struct sheet sheet = {work->level->cells.width, (ptrdiff_t)cells_count(work->level->cells),
                          LEVEL_HEIGHT_HALO};
    struct span span = next_step(&sheet);
    const float *restrict height = work->level->arrays[HEIGHT];
    float *restrict shelter = work->level->arrays[SHELTER];
    float weight = (float)exact_pow(SHELTER_DETAIL, work->depth);
    ptrdiff_t width = sheet.width;
    upsample_array(work, SHELTER);
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float above = 0, apart = 1e-12F;
#define COMPARE(way, offset, nearness)                                                             \
    above += height[i + (offset)] - height[i];                                                     \
    apart += fabsf(height[i + (offset)] - height[i]);
        EACH_WAY(COMPARE)
        shelter[i] += height[i] > 0 ? weight * above / apart : 0;
    }
}

static void flood_all(const struct level *level) {
    size_t count = cells_count(level->cells);
    memset(level->arrays[HEIGHT], 0, count * sizeof(float));
    memset(level->arrays[AREA], 0, count * sizeof(float));
    int32_t *ways = level_ways(level);
    for (size_t i = 0; i < count; i++)
        ways[i] = WAY_NONE;
}

void SIMD_DEFINE(level_refine)(const struct erosion *erosion, int depth, const struct level *parent,
                               bool with_flow, struct scratch *scratch, struct level *level) {
    size_t mark = scratch->used, count = cells_count(level->cells);
    struct refinement work = {
        .erosion = erosion,
        .depth = depth,
        .hillslope = (float)ldexp(erosion->hillslope / erosion->root_cell, depth),
        .parent = parent,
        .level = level,
        .scratch = scratch,
        .dice = SCRATCH_ARRAY(scratch, uint32_t, count),
        .floor = SCRATCH_ARRAY(scratch, float, count),
        .parent_height =
            SCRATCH_ARRAY(scratch, float, cells_count(level_parent_cells(level->cells))),
    };
    if (SIMD_DEFINE(level_spread)(&work)) {
        SIMD_DEFINE(level_inherit)(&work);
        SIMD_DEFINE(level_erode)(&work, with_flow);
    } else {
        flood_all(level);
    }
    if (with_flow) {
        spread_banks(&work);
        spread_shelter(&work);
    }
    scratch_rewind(scratch, mark);
}
