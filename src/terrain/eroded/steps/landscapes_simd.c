/* Gives each child the landscape of one of its parents, so that borders are ragged at every scale,
 * and a STEEPNESS near theirs. */
#include "terrain/eroded/cones.h"
#include "terrain/eroded/steps/upsample.h"

static const struct {
    float across, down; /* a roll above the one or below the other takes that neighbour's */
    float corner;   /* takes the place of the first where those two agree, which rounds a patch */
    float steepest; /* the most STEEPNESS */
} mixing = {
    .across = 0.6F,
    .down = -0.6F,
    .corner = -0.1F,
    .steepest = 3,
};

SIMD_INLINE int32_t child_kind(uint32_t dice, int32_t own, int32_t across, int32_t down) {
    float luck = roll(dice * 0x9e3779b1U, 24);
    bool is_corner = ((across ^ down) & KIND_LANDSCAPE) == 0;
    int32_t chosen = luck > (is_corner ? mixing.corner : mixing.across) ? across
                     : luck < mixing.down                               ? down
                                                                        : own;
    return (own & ~KIND_LANDSCAPE) | (chosen & KIND_LANDSCAPE);
}

static void spread_kinds(const struct refinement *work) {
    struct cells cells = work->level.cells;
    int stride = work->parent->cells.width;
    for (int j = 0; j < cells.height; j++) {
        const int32_t *restrict own =
            level_kinds(work->parent) +
            cells_index(work->parent->cells, cells.x / 2, cells.y / 2 + j / 2);
        const int32_t *restrict next = own + (j % 2 ? stride : -stride);
        const uint32_t *restrict dice = work->dice + j * cells.width;
        int32_t *restrict row = level_kinds(&work->level) + j * cells.width;
        for (ptrdiff_t i = 0; i < cells.width / 2; i++) {
            row[2 * i] = child_kind(dice[2 * i], own[i], own[i - 1], next[i]);
            row[2 * i + 1] = child_kind(dice[2 * i + 1], own[i], own[i + 1], next[i]);
        }
    }
}

static void add_patches(struct refinement *work) {
    int32_t *kinds = level_kinds(&work->level);
    unsigned before = work->landscapes;
    EACH_LANDSCAPE (landscape, before)
        if (work->character.patches[landscape] > 0)
            work->landscapes |= BIT(landscape_rows[landscape].companion);
    for (ptrdiff_t i = 0; i < work->sheet.count; i++) {
        float luck = (1 + roll(work->dice[i] * 0x85ebca6bU, 24)) / 2;
        if (kinds[i] < KIND_CONE && luck < work->character.patches[kinds[i]])
            kinds[i] = (int32_t)landscape_rows[kinds[i]].companion;
    }
}

STEP(landscapes, .halo = 0, .writes = BIT(KIND)) {
    struct kinds kinds = kinds_within(work->parent, step_parent_cells(work->level.cells));
    bool has_cones = false;
    work->landscapes = kinds.landscapes;
    work->cones = kinds.bits & ~KIND_LANDSCAPE;
    EACH_LANDSCAPE (landscape, work->landscapes)
        has_cones |= landscape_rows[landscape].cones > 0;
    spread_kinds(work);
    if (trait_shows(work->character.patches, work->landscapes))
        add_patches(work);
    if (has_cones)
        work->cones |= cones_found(work->erosion, work->depth, work->parent, &work->level);
}

/* The factor is near the exponential of the luck, and has a mean of 1. */
STEP(steepness, .halo = 0, .reads = BIT(KIND), .writes = BIT(STEEPNESS)) {
    const struct character character = work->character;
    float *restrict steepness = work->level.arrays[STEEPNESS];
    const int32_t *restrict kinds = level_kinds(&work->level);
    const uint32_t *restrict dice = work->dice;
    ptrdiff_t count = work->sheet.count;
    upsample_array(work, STEEPNESS);
    for (ptrdiff_t i = 0; i < count; i++) {
        float variety = trait_of(character.variety, kinds[i]);
        float luck = variety * roll(dice[i], DIE_STEEPNESS);
        float factor = 1 + luck + luck * luck / 2 - variety * variety * (1 / 6.0F);
        steepness[i] = MIN(steepness[i] * factor, mixing.steepest);
    }
}

/* Where ice or drought is at work, crests grow steeper than hollows. Rain cuts gorges instead. */
STEP(crests, .halo = 1, .reads = BIT(KIND) | BIT(FLOOR) | BIT(RUNOFF) | BIT(STEEPNESS),
     .writes = BIT(STEEPNESS)) {
    const struct character character = work->character;
    float *restrict steepness = work->level.arrays[STEEPNESS];
    const int32_t *restrict kinds = level_kinds(&work->level);
    const float *restrict floor = work->floor, *restrict runoff = work->level.arrays[RUNOFF];
    ptrdiff_t width = work->sheet.width;
    struct span span = next_pass(&work->sheet);
#pragma GCC ivdep
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        struct prominence cell = prominence_of(&floor[i], width);
        float factor = 1 + (trait_of(character.crests, kinds[i]) - character.gorges * runoff[i]) *
                               cell.above / cell.apart;
        steepness[i] = MIN(steepness[i] * factor, mixing.steepest);
    }
}
