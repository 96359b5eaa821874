/* Planes the floor of floodplains, troughs and wide water down to VALLEY, and makes it soil. The
 * ground beyond is left, and is the bluff. */
#include "terrain/eroded/steps/step.h"

static const struct {
    float shallows;  /* cells beyond the water's edge that are as level as it is */
    float groove;    /* all else stays above the river by its fall over so many cells, or flow would
                        stray */
    float freeboard; /* metres that a plain is above its river, for each root of a metre from its
                        edge */
    float deepest;   /* in the floor's rises: streams could not follow a deeper cut */
    float in_soil;   /* what comes off that there */
} planing = {
    .shallows = 0.5F,
    .groove = 0.7F,
    .freeboard = 0.07F,
    .deepest = 4,
    .in_soil = 3.2F,
};

/* Writes how far each cell is part of a level floor. */
static void plane(const struct refinement *work, const float *restrict falls,
                  float *restrict shares) {
    const struct character character = work->character;
    float *const *arrays = work->level.arrays;
    const float *restrict valley = arrays[VALLEY], *restrict slope = work->slope;
    const float *restrict bank = arrays[BANK], *restrict plain = arrays[PLAIN];
    const int32_t *restrict kinds = level_kinds(&work->level);
    float *restrict floor = work->floor;
    float freeboard = planing.freeboard * character.steep / sqrtf((float)character.size);
    struct span span = current(&work->sheet);
#pragma GCC ivdep
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float dry = bank[i] - planing.shallows, inside = (fabsf(plain[i]) - plain[i]) / 2;
        float deepest =
            (planing.deepest - planing.in_soil * trait_of(character.soil, kinds[i])) * slope[i];
        float own = floor[i],
              bluff = own - MIN(trait_of(character.bluff, kinds[i]) * inside, deepest);
        float level = valley[i] + planing.groove * falls[i];
        float above = MAX(level + freeboard * sqrtf(inside) * MIN(dry, 1.0F), bluff);
        floor[i] = MIN(own, dry > 0 ? above : level);
        shares[i] = MIN(dry > 0 ? inside : 1, 1.0F);
    }
}

static void smooth_over(const struct refinement *work, const float *restrict shares) {
    float *restrict rise = work->rise, *restrict soil = work->soil, *restrict cut = work->cut;
    struct span span = current(&work->sheet);
#pragma GCC ivdep
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        rise[i] *= 1 - shares[i];
        soil[i] += shares[i] * (1 - soil[i]);
        cut[i] = MAX(cut[i], shares[i]);
    }
}

#define PLANED (BIT(FLOOR) | BIT(RISE) | BIT(SOIL) | BIT(CUT))

STEP(plane, .halo = 1,
     .reads = PLANED | BIT(SLOPE) | BIT(BANK) | BIT(PLAIN) | BIT(VALLEY) | BIT(KIND),
     .writes = PLANED) {
    if (!step_has_below(work, PLAIN, 0) && !step_has_below(work, BANK, planing.shallows))
        return;
    float *shares = SCRATCH_ARRAY(work->scratch, float, work->sheet.count);
    plane(work, sheet_rises(&work->sheet, work->level.arrays[VALLEY], work->spare), shares);
    smooth_over(work, shares);
}
