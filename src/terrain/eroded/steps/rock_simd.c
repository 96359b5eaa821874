/* What the rock does to the floor before water shapes it: folds, hard beds and volcanoes. */
#include "terrain/eroded/cones.h"
#include "terrain/eroded/steps/upsample.h"
#include "terrain/eroded/wave.h"

static const struct {
    float wander;   /* cells that the ridges stray at each level */
    float cells[2]; /* from one ridge to the next, in two series that never fall into step */
    float lift;     /* of the floor on a ridge, in a hillside's rises */
    double finest;  /* metres of the smallest cells that have any */
} folding = {
    .wander = 0.26F,
    .cells = {4.3F, 7.1F},
    .lift = 1.5F,
    .finest = 200,
};

static const struct {
    float
        steepest[BEDS]; /* the slope that each bed's cliffs tend to, from half of which they slow */
    float widest;       /* cells across a bed, beyond which a bench grows no flatter */
    float foot;         /* the share of a bed that sinks to the bench below */
} cliffs = {
    .steepest = {0.45F, 0.8F, 1.3F},
    .widest = 100,
    .foot = 0.3F,
};

static void fold(const struct refinement *work) {
    const struct character character = work->character;
    float *restrict steepness = work->level.arrays[STEEPNESS], *restrict floor = work->floor;
    const float *restrict across = work->level.arrays[ACROSS];
    const int32_t *restrict kinds = level_kinds(&work->level);
    float per_cell = (float)(1 / character.cell);
    ptrdiff_t count = work->sheet.count;
#pragma GCC ivdep
    for (ptrdiff_t i = 0; i < count; i++) {
        float cells = across[i] * per_cell;
        float waves = wave(cells * (1 / folding.cells[0])) + wave(cells * (1 / folding.cells[1]));
        float ridge = trait_of(character.folds, kinds[i]) * waves / 2;
        floor[i] += MAX(folding.lift * hillside_rise(&character, kinds[i], steepness[i]) * ridge,
                        -floor[i] / 2);
        steepness[i] *= 1 + ridge;
    }
}

#define FOLDED (BIT(FLOOR) | BIT(STEEPNESS))

STEP(folds, .halo = 0, .reads = FOLDED | BIT(KIND), .writes = FOLDED | BIT(ACROSS)) {
    float *restrict across = work->level.arrays[ACROSS];
    const uint32_t *restrict dice = work->dice;
    float wander = folding.wander * (float)work->character.cell;
    ptrdiff_t count = work->sheet.count;
    if (work->character.size < folding.finest) {
        memset(across, 0, sizeof *across * (size_t)count);
        return;
    }
    upsample_array(work, ACROSS);
    for (ptrdiff_t i = 0; i < count; i++)
        across[i] += wander * roll(dice[i], DIE_SHORE);
    if (trait_shows(work->character.folds, work->landscapes))
        fold(work);
}

/* All but the foot of a bed rises towards its top, which flattens benches and steepens cliffs. */
static void hold_up(const struct refinement *work, int bed, const float *restrict rises) {
    const struct character character = work->character;
    const int32_t *restrict kinds = level_kinds(&work->level);
    const float *restrict steepness = work->level.arrays[STEEPNESS];
    float *restrict floor = work->floor, *restrict cut = work->cut;
    float per_steep = 2 / (character.steep * cliffs.steepest[bed]);
    struct span span = current(&work->sheet);
#pragma GCC ivdep
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float per_bed = trait_of(character.per_bed[bed], kinds[i]),
              strength = trait_of(character.strata[bed], kinds[i]) * (float)(steepness[i] > 0);
        float up = fraction_of(floor[i] * per_bed);
        float room = MIN(2 - rises[i] * per_steep, rises[i] * cliffs.widest * per_bed - 1);
        floor[i] += strength * CLAMP(room, 0.0F, 1.0F) * up * (1 - up) * (up - cliffs.foot) /
                    (per_bed + TINY);
        cut[i] = strength > 0 ? 1 : cut[i];
    }
}

STEP(strata, .halo = 1, .reads = BIT(FLOOR) | BIT(STEEPNESS) | BIT(KIND),
     .writes = BIT(FLOOR) | BIT(CUT)) {
    bool has_rises = false;
    memset(work->cut, 0, sizeof(float) * (size_t)work->sheet.count);
    for (int bed = 0; bed < BEDS; bed++) {
        if (!trait_shows(work->character.strata[bed], work->landscapes))
            continue;
        if (!has_rises)
            sheet_rises(&work->sheet, work->floor, work->spare);
        has_rises = true;
        hold_up(work, bed, work->spare);
    }
}

/* Metres up a cone from which the landscape is its own. */
#define CONE_FOOT 20

/* The floor holds the cones as the parents saw them, and gains what these cells see besides. */
STEP(cones, .halo = 0, .reads = BIT(FLOOR) | BIT(KIND), .writes = BIT(FLOOR) | BIT(KIND)) {
    struct cells parents = step_parent_cells(work->level.cells);
    int32_t bits = work->cones & cones_growing(work->erosion, work->depth);
    if (!bits)
        return;
    float *before = SCRATCH_ZEROS(work->scratch, float, cells_count(parents));
    float *restrict seen = work->spare;
    cones_add(work->erosion, work->depth - 1, work->parent, bits, CONE_BODY, parents, before);
    upsample_copy(work, before, seen);
    int32_t *kinds = level_kinds(&work->level);
    float foot = (float)(CONE_FOOT * work->erosion->scale * work->erosion->unit_slope);
    work->landscapes |= BIT(LANDSCAPE_VOLCANOES);
    for (ptrdiff_t i = 0; i < work->sheet.count; i++) {
        work->floor[i] -= seen[i];
        kinds[i] = seen[i] > foot ? (kinds[i] & ~KIND_LANDSCAPE) | LANDSCAPE_VOLCANOES : kinds[i];
    }
    cones_add(work->erosion, work->depth, &work->level, bits, CONE_BODY, work->level.cells,
              work->floor);
}
