/* A river or a floodplain that is wide for a level's cells is painted once, and finer levels only
 * magnify it. So a great river does not wriggle at scales below its own width. */
#include "base/samples.h"
#include "terrain/eroded/paint.h"
#include "terrain/eroded/steps/upsample.h"

enum {
    /* The parents at the edge have bends that cannot be followed, and those would reach so far. */
    MISSING_BENDS = 2 * BEND_STEPS + BEND_REACH_HALVES,
    PAINTING_HALO = MISSING_BENDS + WIDEST_RADIUS + (int)BANK_REACH,
};

static const struct {
    float bank, bluff; /* cells that an edge moves at random, at each level */
} fraying = {
    .bank = 0.35F,
    .bluff = 0.5F,
};

/* A great river widens from where the tide reaches. */
static const struct {
    float widths;  /* of its own, at the level of the sea */
    double widest; /* cells: a stroke of more radius was painted a level ago */
} estuary = {
    .widths = 7,
    .widest = 3.6,
};

static void magnify(const struct refinement *work, enum level_array array, float noise) {
    float *restrict edge = work->level.arrays[array];
    const uint32_t *restrict dice = work->dice;
    ptrdiff_t count = work->sheet.count;
    if (is_all_above(work, array, BANK_REACH)) {
        SIMD_DEFINE(samples_set)(edge, (size_t)count, BANK_REACH);
        return;
    }
    upsample_array(work, array);
    for (ptrdiff_t i = 0; i < count; i++)
        edge[i] = MIN(2 * edge[i] + noise * roll(dice[i], DIE_STEEPNESS), BANK_REACH);
}

/* The parent's rivers from some discharge up to a multiple of it. The root has no paint, so all of
 * its that are larger count too. */
static struct bends rivers_from(const struct refinement *work, double least, double multiple) {
    least = MAX(least, RIVER_AREA);
    return rivers_find(work->parent, cells_grown(cells_above(work->level.cells), -BEND_STEPS),
                       least, work->depth > 1 ? multiple * least : INFINITY, work->scratch);
}

/* Those whose half-width among the children has just reached `radius`. */
static struct bends newly(const struct refinement *work, double radius) {
    return rivers_from(work, rivers_discharge(work->erosion, radius / 2), 4);
}

static float channel_widths(const struct brush *brush, const struct bend *bend) {
    (void)brush, (void)bend;
    return 1;
}

static float estuary_widths(const struct brush *brush, const struct bend *bend) {
    float tidal = MAX(1 - bend->height / (float)brush->erosion->tide, 0.0F);
    return tidal > 0 ? 1 + (estuary.widths - 1) * tidal * tidal : 0;
}

static float plain_widths(const struct brush *brush, const struct bend *bend) {
    return (float)brush->erosion->floodplain * lowland_share(brush->erosion, bend->height);
}

static void paint_estuaries(const struct refinement *work) {
    const struct erosion *erosion = work->erosion;
    double cell = ldexp(erosion->root_cell, 1 - work->depth);
    double least = MAX(rivers_discharge(erosion, RIVER_WIDE / 2 / estuary.widths),
                       erosion->great_river / (cell * cell));
    double most = rivers_discharge(erosion, RIVER_WIDE);
    struct brush brush = {erosion, BANK, estuary_widths, RIVER_WIDE,
                          work->depth > 1 ? estuary.widest : INFINITY};
    if (least < most)
        paint_edges(&brush, rivers_from(work, least, most / least), &work->level);
}

STEP(banks, .halo = PAINTING_HALO, .writes = BIT(BANK)) {
    struct brush brush = {work->erosion, BANK, channel_widths, 0, INFINITY};
    magnify(work, BANK, fraying.bank);
    paint_edges(&brush, newly(work, RIVER_WIDE), &work->level);
    paint_estuaries(work);
    work->sheet.spoilt += PAINTING_HALO;
}

STEP(floodplains, .halo = PAINTING_HALO, .writes = BIT(PLAIN)) {
    struct brush brush = {work->erosion, PLAIN, plain_widths, 0, INFINITY};
    magnify(work, PLAIN, fraying.bluff);
    paint_edges(&brush, newly(work, PLAIN_WIDE / work->erosion->floodplain), &work->level);
    work->sheet.spoilt += PAINTING_HALO;
}
