/* Soil smooths whatever is smaller than some length, except on slopes too steep to hold it. What it
 * leaves bare is where hillsides grow. */
#include "terrain/eroded/cones.h"
#include "terrain/eroded/steps/upsample.h"

static const struct {
    float from, to;            /* the slopes over which rock comes through */
    float by_rain;             /* how much more soil there is for each unit of RUNOFF */
    float easy, by_ease;       /* and for each unit by which STEEPNESS is less than the first */
    float crags;               /* the STEEPNESS at which it is all rock, on any slope */
    float steepest;            /* the most slope that dissection adds */
    float grain;               /* the bumps in soil, as a share of its rise from cell to cell */
    float smoothest, lumpiest; /* the least and the most that STEEPNESS multiplies them by */
    double hummock;            /* metres, below which they are less */
    double finest;             /* and the share of them that is left at last */
    double clod;               /* metres, below which even level soil has bumps */
    float clods;               /* and their slope */
    int lava; /* a volcano is smooth until this many levels before it has its shape */
} covering = {
    .from = 0.85F,
    .to = 1.25F,
    .by_rain = 0.4F,
    .easy = 0.7F,
    .by_ease = 1.3F,
    .crags = 3.4F,
    .steepest = 0.85F,
    .grain = 0.4F,
    .smoothest = 0.9F,
    .lumpiest = 1.4F,
    .hummock = 8,
    .finest = 0.25,
    .clod = 0.1,
    .clods = 0.12F,
    .lava = 2,
};

static void cover(const struct refinement *work, const float *restrict slopes) {
    const struct character character = work->character;
    const float *restrict steepness = work->level.arrays[STEEPNESS];
    const float *restrict runoff = work->level.arrays[RUNOFF];
    const int32_t *restrict kinds = level_kinds(&work->level);
    float *restrict soil = work->soil, per_steep = 1 / character.steep;
    struct span span = current(&work->sheet);
#pragma GCC ivdep
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float held = (covering.to - slopes[i] * per_steep) * (1 / (covering.to - covering.from));
        held = MIN(held, covering.crags - steepness[i]);
        float deep = trait_of(character.cover, kinds[i]) +
                     covering.by_rain * (runoff[i] - RUNOFF_MAX / 2) +
                     covering.by_ease * MAX(covering.easy - steepness[i], 0.0F);
        soil[i] = CLAMP(deep, 0.0F, 1.0F) * CLAMP(held, 0.0F, 1.0F);
    }
}

/* Ground with no STEEPNESS is a guide's flat, and nothing may roughen it. */
static void spare_flats(const struct refinement *work) {
    const float *restrict steepness = work->level.arrays[STEEPNESS];
    float *restrict slope = work->slope;
    struct span span = current(&work->sheet);
    for (ptrdiff_t i = span.first; i < span.end; i++)
        slope[i] = steepness[i] > 0 ? slope[i] : 0;
}

static void pour_lava(const struct refinement *work) {
    const int32_t *kinds = level_kinds(&work->level);
    int32_t young = work->cones & cones_growing(work->erosion, work->depth + covering.lava);
    struct span span = current(&work->sheet);
    for (ptrdiff_t i = span.first; young && i < span.end; i++)
        if (kinds[i] & young && (kinds[i] & KIND_LANDSCAPE) == LANDSCAPE_VOLCANOES)
            work->soil[i] = work->cut[i] = 1;
}

static void roughen(const struct refinement *work, const float *restrict slopes) {
    const struct character character = work->character;
    const float *restrict steepness = work->level.arrays[STEEPNESS], *restrict soil = work->soil;
    const int32_t *restrict kinds = level_kinds(&work->level);
    float *restrict rise = work->rise;
    float clods = character.size < covering.clod ? covering.clods * character.steep : 0;
    struct span span = current(&work->sheet);
#pragma GCC ivdep
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float own = hillside_rise(&character, kinds[i], steepness[i]);
        float cut = trait_of(character.dissection, kinds[i]) * slopes[i];
        cut = MIN(cut, covering.steepest * character.steep);
        rise[i] = MAX(own, cut) * (1 - soil[i]) + clods;
    }
}

/* Noise whose cells are the parents, in `spare`. It spoils one ring, as SLOPE has already. */
static const float *smooth_rolls(const struct refinement *work) {
    struct cells cells = step_parent_cells(work->level.cells);
    float *rolls = SCRATCH_ZEROS(work->scratch, float, cells_count(cells));
    for (int j = 0; j < cells.height - 2; j++) {
        const uint32_t *restrict dice = work->dice + 2 * j * work->sheet.width;
        float *restrict row = rolls + (j + 1) * cells.width + 1;
        for (ptrdiff_t i = 0; i < cells.width - 2; i++)
            row[i] = roll(dice[2 * i], DIE_ROUGHNESS);
    }
    upsample_copy(work, rolls, work->spare);
    return work->spare;
}

STEP(soil, .halo = 1, .reads = BIT(FLOOR) | BIT(KIND) | BIT(STEEPNESS) | BIT(RUNOFF) | BIT(CUT),
     .writes = BIT(SOIL) | BIT(RISE) | BIT(SLOPE) | BIT(CUT)) {
    const float *slopes = sheet_rises(&work->sheet, work->floor, work->slope);
    if (work->erosion->is_exact)
        spare_flats(work);
    cover(work, slopes);
    pour_lava(work);
    roughen(work, slopes);
}

STEP(hummocks, .halo = 0, .reads = BIT(BANK) | BIT(FLOOR) | BIT(SOIL) | BIT(SLOPE) | BIT(STEEPNESS),
     .writes = BIT(FLOOR)) {
    const float *restrict bumps = smooth_rolls(work), *restrict soil = work->soil,
                          *restrict slope = work->slope;
    const float *restrict steepness = work->level.arrays[STEEPNESS];
    const float *restrict bank = work->level.arrays[BANK];
    float *restrict floor = work->floor;
    float grain =
        covering.grain * (float)MIN(covering.finest + work->character.size / covering.hummock, 1);

    struct span span = current(&work->sheet);
    for (ptrdiff_t i = span.first; i < span.end; i++)
        floor[i] += grain * CLAMP(steepness[i], covering.smoothest, covering.lumpiest) * soil[i] *
                    slope[i] * bumps[i] * CLAMP(bank[i] - 1, 0.0F, 1.0F);
}

static const struct {
    double largest, smallest; /* metres of the cells in which there are any */
    float from;               /* the slope, times STEEPNESS, at which they start */
    float chance;             /* for each unit beyond that */
    float most;
    float height; /* of the tallest, in cells */
} stones = {
    .largest = 3,
    .smallest = 0.2,
    .from = 0.4F,
    .chance = 0.04F,
    .most = 0.025F,
    .height = 0.9F,
};

STEP(boulders, .halo = 0, .reads = BIT(FLOOR) | BIT(SOIL) | BIT(SLOPE) | BIT(STEEPNESS),
     .writes = BIT(FLOOR)) {
    if (work->character.size > stones.largest || work->character.size < stones.smallest)
        return;
    const float *restrict steepness = work->level.arrays[STEEPNESS];
    const float *restrict soil = work->soil, *restrict slope = work->slope;
    const uint32_t *restrict dice = work->dice;
    float *restrict floor = work->floor, steep = work->character.steep, per_steep = 1 / steep;
    struct span span = current(&work->sheet);
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float chance = stones.chance * (slope[i] * per_steep * steepness[i] - stones.from);
        float luck = (float)(int32_t)(dice[i] * 0x2c1b3c6dU >> 8) * 0x1p-24F;
        float size = MAX(1 - luck / CLAMP(chance, TINY, stones.most), 0.0F);
        floor[i] += stones.height * steep * soil[i] * size;
    }
}
