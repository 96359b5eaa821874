/* A river that is wide for a level's cells goes into that level's BANK, once, and finer levels only
 * magnify it. So a great river does not wriggle at scales below its own width. */
#include "terrain/eroded/paint.h"
#include "terrain/eroded/steps/upsample.h"

enum {
    /* The parents at the edge have bends that cannot be followed, and those would reach so far. */
    MISSING_BENDS = 2 * BEND_STEPS + BEND_REACH_HALVES,
    WIDEST_RADIUS = 8, /* cells; only the root's rivers come to more than half of it */
};

static const struct {
    float deepest; /* BANK goes no lower when it is magnified */
} banks = {
    .deepest = -4 * BANK_REACH,
};

/* The parent's rivers that have just become wide. The root has no banks, so all of its have. */
static struct bends newly_wide(const struct refinement *work) {
    float least = (float)rivers_wide_area(2 * work->erosion->river_width);
    return rivers_find(work->parent, cells_grown(cells_above(work->level.cells), -BEND_STEPS),
                       least, work->depth > 1 ? 4 * least : INFINITY, work->scratch);
}

STEP(banks, .halo = MISSING_BENDS + WIDEST_RADIUS + (int)BANK_REACH, .writes = BIT(BANK)) {
    float *restrict bank = work->level.arrays[BANK];
    size_t count = cells_count(work->level.cells);
    upsample_array(work, BANK);
    for (size_t i = 0; i < count; i++)
        bank[i] = CLAMP(2 * bank[i], banks.deepest, BANK_REACH);
    double widest = paint_banks(work->erosion, newly_wide(work), &work->level);
    work->sheet.spoilt += MISSING_BENDS + (int)ceil(widest + BANK_REACH);
}
