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

static const struct {
    double overlap; /* a stroke is painted up to this many times its least radius */
} painting = {
    .overlap = 2.2,
};

/* A great river widens from where the tide reaches. */
static const struct {
    double widths; /* of its own, at the level of the sea */
} estuary = {
    .widths = 7,
};

static const struct {
    float tides; /* the height from which ground in water at the level of the sea is dry */
    float bank;  /* and the cells that it then is from the water */
} spit = {
    .tides = 0.5F,
    .bank = 0.5F,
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

static double channel_radius(const struct edging *edging, const struct bend *bend) {
    return edging->erosion->river_width * sqrtf(bend->discharge);
}

static double estuary_radius(const struct edging *edging, const struct bend *bend) {
    const struct erosion *erosion = edging->erosion;
    double cell = edging->size * erosion->scale;
    double tidal = MAX(1 - bend->height / erosion->tide, 0);
    bool is_great = bend->discharge * cell * cell >= erosion->great_river;
    return is_great && tidal > 0
               ? channel_radius(edging, bend) * (1 + (estuary.widths - 1) * tidal * tidal)
               : 0;
}

static double fjord_radius(const struct edging *edging, const struct bend *bend) {
    return floor_fjord(edging->erosion, bend, edging->size);
}

static double plain_radius(const struct edging *edging, const struct bend *bend) {
    return floor_radius(edging->erosion, bend, edging->size);
}

/* For strokes that have just reached a radius. The root has no paint, so at first all that are
 * larger count too. */
static struct edging edging_for(const struct refinement *work, enum level_array array,
                                double radius) {
    return (struct edging){work->erosion, 2 * work->character.size, array, .narrowest = radius,
                           .widest = work->depth > 1 ? painting.overlap * radius : INFINITY};
}

STEP(edges, .halo = 0, .writes = BIT(BANK) | BIT(PLAIN) | BIT(VALLEY)) {
    magnify(work, BANK, fraying.bank * step_raggedness(work));
    magnify(work, PLAIN, fraying.bluff);
    upsample_array(work, VALLEY);
}

static void paint_channels(const struct refinement *work) {
    const struct erosion *erosion = work->erosion;
    struct edging edging = edging_for(work, BANK, RIVER_WIDE);
    double cell = 2 * work->character.cell, wide = rivers_discharge(erosion, RIVER_WIDE / 2);
    double tidal =
        MAX(wide / (estuary.widths * estuary.widths), erosion->great_river / (cell * cell));
    struct bends bends = step_bends(work, DISCHARGE, 0.99 * MIN(wide, tidal));
    edging.radius = channel_radius;
    paint_edges(&edging, bends, &work->level);
    edging.radius = estuary_radius;
    paint_edges(&edging, bends, &work->level);
}

STEP(banks, .halo = PAINTING_HALO, .reads = BIT(PLAIN) | BIT(BANK),
     .writes = BIT(PLAIN) | BIT(BANK)) {
    paint_channels(work);
    struct bends bends = step_floor_bends(work);
    struct edging edging = edging_for(work, PLAIN, FLOOR_WIDE);
    edging.radius = plain_radius;
    paint_edges(&edging, bends, &work->level);
    edging.array = BANK;
    edging.radius = fjord_radius;
    paint_edges(&edging, bends, &work->level);
    work->sheet.spoilt += PAINTING_HALO;
}

#define SPIT_READS (BIT(BANK) | BIT(VALLEY) | BIT(HEIGHT) | BIT(DISCHARGE))

/* A stream comes down to a fjord by a few cells at each level. Where it has not by now, the ground
 * that holds it up stands out of the water as a spit. */
STEP(spits, .halo = 0, .reads = SPIT_READS, .writes = BIT(BANK)) {
    float *const *arrays = work->level.arrays;
    const float *restrict valley = arrays[VALLEY], *restrict height = arrays[HEIGHT],
                          *restrict discharge = arrays[DISCHARGE];
    float *restrict bank = arrays[BANK];
    float sea = (float)erosion_sea_level(work->erosion),
          awash = spit.tides * (float)work->erosion->tide;
    float wide = (float)rivers_discharge(work->erosion, RIVER_WIDE / 2);
    struct span span = current(&work->sheet);
    if (!step_has_below(work, VALLEY, sea))
        return;
#pragma GCC ivdep
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        bool is_spit = (valley[i] < sea) & (height[i] > awash) & (discharge[i] < wide);
        bank[i] = is_spit ? MAX(bank[i], spit.bank) : bank[i];
    }
}
