/* Fits the pinned streams to the floor, as far as keeps their order. A small one cuts a notch in
 * bare rock. In soil, one that has too little water to keep a channel is buried. */
#include "base/samples.h"
#include "terrain/eroded/rivers.h"
#include "terrain/eroded/steps/step.h"

enum { LOWERING_PASSES = 3, FILLING_PASSES = 2 };

static const struct {
    float grown;      /* cells of catchment at which a stream cuts its whole notch */
    float largest;    /* and from which it cuts less, and at twice that none */
    float steepest;   /* on a steeper slope it cuts no deeper */
    float groove;     /* in rises, that keeps a stream in its course across a level floor */
    float gully;      /* the share of that for one that is too small to be wet, anywhere */
    double narrowest; /* metres of the cells below which such a gully grows less and less */
} notching = {
    .grown = 28,
    .largest = 40,
    .steepest = 0.6F,
    .groove = 0.9F,
    .gully = 0.75F,
    .narrowest = 9,
};

static const struct {
    float rounding; /* how far soil fills a channel */
    float heads;    /* up to so many times the catchment of its head */
    float calm; /* a buried stream that is sunk by less than this share of its fall runs straight */
    float slump;   /* the share of a channel's depth that the soil on each side of it loses */
    float corners; /* the share of the way to the next that a node goes */
} burying = {
    .rounding = 0.6F,
    .heads = 4,
    .calm = 0.2F,
    .slump = 0.18F,
    .corners = 0.3F,
};

/* Writes how far soil would fill each stream's channel, if there were any. */
static void fill_channels(const struct refinement *work, float *restrict filled) {
    const struct character character = work->character;
    const float *restrict area = work->level.arrays[AREA];
    const int32_t *restrict kinds = level_kinds(&work->level);
    struct span span = current(&work->sheet);
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float heads = area[i] * trait_of(character.per_head, kinds[i]);
        float head = MIN(2 - 2 * heads, 1.0F);
        float rounded = burying.rounding * CLAMP(2 - heads * (1 / burying.heads), 0.0F, 1.0F);
        filled[i] = MAX(head, rounded);
    }
}

SIMD_INLINE float smallness(float area) {
    return CLAMP(2 - area * (1 / notching.largest), 0.0F, 1.0F);
}

/* Sets AIMS to the height that each stream would have, if it were free to move. */
static void cut_in(const struct refinement *work, const float *restrict filled,
                   float *restrict dry) {
    const struct character character = work->character;
    const float *restrict area = work->level.arrays[AREA], *restrict soil = work->soil;
    const float *restrict floor = work->floor, *restrict slope = work->slope;
    const float *restrict cut = work->cut;
    const int32_t *restrict kinds = level_kinds(&work->level);
    float *restrict aims = work->aims;
    float gully = notching.gully * (float)MIN(character.size / notching.narrowest, 1);
    float per_dry =
        (float)(2 * RUNOFF_MAX * character.cell * character.cell / work->erosion->least_river);
    struct span span = current(&work->sheet);
    for (ptrdiff_t i = span.first; i < span.end; i++)
        dry[i] = soil[i] * CLAMP(2 - area[i] * per_dry, 0.0F, 1.0F);
#pragma GCC ivdep
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float grown = MIN(area[i] * (1 / notching.grown), 1.0F);
        float notch = trait_of(character.notch, kinds[i]) *
                      MIN(slope[i], notching.steepest * character.steep);
        float groove =
            notching.groove * MAX(cut[i], gully * dry[i]) * soil[i] * (1 - filled[i]) * slope[i];
        aims[i] = floor[i] - notch * grown * smallness(area[i]) * (1 - soil[i]) - groove;
    }
}

/* The larger a stream is, the more it keeps its own height. A lake keeps all of it. */
static void take_aim(const struct refinement *work) {
    const float *restrict area = work->level.arrays[AREA], *restrict soil = work->soil;
    const float *restrict height = work->level.arrays[HEIGHT], *restrict cut = work->cut;
    const float *restrict lake_level = work->lake_level;
    float *buried = work->buried, *aims = work->aims, *dry = work->spare;
    fill_channels(work, buried);
    cut_in(work, buried, dry);
    struct span span = current(&work->sheet);
#pragma GCC ivdep
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float hidden = soil[i] * buried[i], move = aims[i] - height[i];
        float young = MAX(1 - area[i] * (1 / notching.grown), 0.0F), small = smallness(area[i]);
        float follows = MAX(cut[i], dry[i]);
        follows = MAX(follows, small);
        follows = move < 0 ? follows : young;
        follows = MAX(follows, hidden);
        float is_free = lake_level[i] > 0 ? 0 : 1, is_stream = area[i] > 0 ? is_free : 0;
        aims[i] = height[i] + is_stream * follows * move;
        buried[i] = is_free * hidden;
    }
}

/* Where the next cell is at the level of the sea, a glacier's river is to come down to it. */
static void drown_troughs(const struct refinement *work) {
    const struct character character = work->character;
    const float *restrict height = work->level.arrays[HEIGHT], *restrict area =
                                                                   work->level.arrays[AREA];
    const float *restrict lake_level = work->lake_level;
    const int32_t *restrict ways = level_ways(&work->level), *restrict kinds =
                                                                 level_kinds(&work->level);
    float *restrict aims = work->aims, sea = (float)erosion_sea_level(work->erosion);
    struct span span =
        next_pass(&(struct sheet){work->sheet.width, work->sheet.count, work->sheet.spoilt});
#pragma GCC ivdep
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        bool drowns = (downstream_of(&height[i], ways[i], work->sheet.width) < sea) &
                      (area[i] >= trait_of(character.fjords, kinds[i])) & (lake_level[i] == 0);
        aims[i] = drowns ? 0 : aims[i];
    }
}

static bool may_have_fjords(const struct refinement *work) {
    bool has_troughs = false, has_low = false;
    EACH_LANDSCAPE (landscape, work->landscapes)
        has_troughs |= work->character.fjords[landscape] < INFINITY;
    struct span span = current(&work->sheet);
    const float *height = work->level.arrays[HEIGHT];
    if (has_troughs)
        has_low = SIMD_DEFINE(samples_bounds)(height + span.first, (size_t)(span.end - span.first))
                      .lowest < work->erosion->tide;
    return has_low;
}

static void lower(struct refinement *work) {
    const float *restrict height = work->level.arrays[HEIGHT], *restrict aims = work->aims;
    const int32_t *restrict ways = level_ways(&work->level);
    float *restrict lowered = work->spare,
                    above = 1 + erosion_least_rise(work->erosion, work->depth);
    ptrdiff_t width = work->sheet.width;
    struct span span = next_pass(&work->sheet);
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float least = downstream_of(&height[i], ways[i], width) * above + TINY;
        lowered[i] = MIN(height[i], MAX(aims[i], least));
    }
    keep_spare_heights(work);
}

static void lift(struct refinement *work) {
    sheet_lift(&work->sheet, erosion_least_rise(work->erosion, work->depth),
               level_ways(&work->level), work->aims, work->level.arrays[HEIGHT], work->spare);
    keep_spare_heights(work);
}

#define STREAMS (BIT(HEIGHT) | BIT(WAY) | BIT(AREA) | BIT(LAKE_LEVEL) | BIT(KIND))

STEP(notch, .halo = LOWERING_PASSES + 1,
     .reads = STREAMS | BIT(SLOPE) | BIT(CUT) | BIT(SOIL) | BIT(FLOOR),
     .writes = BIT(HEIGHT) | BIT(BURIED) | BIT(AIMS)) {
    bool has_fjords = may_have_fjords(work);
    take_aim(work);
    for (int pass = 0; pass < LOWERING_PASSES; pass++) {
        if (has_fjords)
            drown_troughs(work);
        lower(work);
    }
    lift(work);
}

STEP(bury, .halo = FILLING_PASSES, .reads = BIT(HEIGHT) | BIT(WAY) | BIT(AIMS),
     .writes = BIT(HEIGHT)) {
    for (int pass = 0; pass < FILLING_PASSES; pass++)
        lift(work);
}

/* With its node in its lowest quarter, a stream's children all fall as the smooth ground does. */
STEP(calm, .halo = 1, .reads = NODES | BIT(HEIGHT) | BIT(BURIED) | BIT(WAY), .writes = NODES) {
    const float *restrict height = work->level.arrays[HEIGHT], *restrict buried = work->buried;
    const int32_t *restrict ways = level_ways(&work->level);
    float *restrict node_x = work->level.arrays[NODE_X];
    float *restrict node_y = work->level.arrays[NODE_Y];
    ptrdiff_t width = work->sheet.width;
    struct span span = next_pass(&work->sheet);
#pragma GCC ivdep
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float east = height[i + 1] - height[i - 1], south = height[i + width] - height[i - width];
        float sunk =
            height[i + 1] + height[i - 1] + height[i + width] + height[i - width] - 4 * height[i];
        bool is_smooth = sunk < burying.calm * (fabsf(east) + fabsf(south));
        bool is_calm = is_smooth & (buried[i] == 1) & (ways[i] != WAY_NONE);
        float x = east < 0 ? 0.75F : 0.25F, y = south < 0 ? 0.75F : 0.25F;
        node_x[i] = is_calm ? x : node_x[i];
        node_y[i] = is_calm ? y : node_y[i];
    }
}

/* A channel that is one cell wide would be a string of beads wherever it runs across the grid. The
 * cells in its corners have it on two sides, and so slump twice as far. */
STEP(slump, .halo = 1, .reads = BIT(FLOOR) | BIT(HEIGHT) | BIT(BURIED) | BIT(AREA) | BIT(SOIL),
     .writes = BIT(FLOOR)) {
    const float *restrict height = work->level.arrays[HEIGHT], *restrict buried = work->buried;
    const float *restrict area = work->level.arrays[AREA], *restrict soil = work->soil;
    float *restrict floor = work->floor, *restrict depths = work->spare;
    ptrdiff_t width = work->sheet.width;
    struct span span = current(&work->sheet);
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float depth = MAX(floor[i] - height[i], 0.0F);
        depths[i] = ((area[i] > 0) & (buried[i] < 1)) ? depth : 0;
    }
    span = next_pass(&work->sheet);
    for (ptrdiff_t i = span.first; i < span.end; i++)
        floor[i] -= burying.slump * soil[i] *
                    (depths[i - 1] + depths[i + 1] + depths[i - width] + depths[i + width]);
}

static void cut_corners(const struct refinement *work, struct span span, enum level_array array) {
    const float *restrict discharge = work->level.arrays[DISCHARGE], *restrict soil = work->soil;
    const int32_t *restrict ways = level_ways(&work->level);
    float *restrict nodes = work->level.arrays[array], *restrict moved = work->spare;
    float meandering = (float)rivers_discharge(work->erosion, RIVER_MEANDERING);
    int32_t forward = array == NODE_X ? 0 : 2; /* the way along this axis */
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        int32_t turn = (ways[i] - forward + 1) & 7;
        float step = ways[i] == WAY_NONE ? 0 : (float)((turn < 3) - ((turn > 3) & (turn < 7)));
        float next = step + downstream_of(&nodes[i], ways[i], work->sheet.width);
        float share = discharge[i] < meandering ? burying.corners * soil[i] : 0;
        moved[i] = CLAMP(nodes[i] + share * (next - nodes[i]), 0.04F, 0.96F);
    }
    memcpy(nodes + span.first, moved + span.first, sizeof *nodes * (size_t)(span.end - span.first));
}

/* Each node goes part of the way to the next, so that a stream in soil has no right angles. */
STEP(corners, .halo = 1, .reads = NODES | BIT(WAY) | BIT(SOIL) | BIT(DISCHARGE), .writes = NODES) {
    struct span span = next_pass(&work->sheet);
    cut_corners(work, span, NODE_X);
    cut_corners(work, span, NODE_Y);
}
