/* Planes floodplains and wide water down to VALLEY, as far as each cell stays above the one that it
 * drains to. The ground beyond is left, and is the bluff. */
#include "base/samples.h"
#include "terrain/eroded/rivers.h"
#include "terrain/eroded/steps/step.h"

enum { PLANING_PASSES = 3 };

static const struct {
    float plain, water; /* the shares of the usual steepness that are left */
    float shallows;     /* cells beyond the water's edge that are as level as it is */
    float freeboard;    /* a great river's plain above it, in tides; it grows with the width */
    float groove; /* all else stays above the river by its fall over so many cells, or flow would
                     stray */
    float bluff;  /* the slope that each level may add at a plain's edge */
} planing = {
    .plain = 0.04F,
    .water = 0.0005F,
    .shallows = 0.5F,
    .groove = 1.0F,
    .bluff = 0.12F,
    .freeboard = 0.25F,
};

struct aim {
    float *heights; /* UNREACHED for a cell that is not planed */
    float *rises;   /* the least above the next cell */
};

/* It caps the steepness to match. A river that has a plain of its own is not planed. */
static void take_aim(struct refinement *work, struct aim aim) {
    const struct erosion *erosion = work->erosion;
    float *const *arrays = work->level.arrays;
    const float *restrict height = arrays[HEIGHT], *restrict area = arrays[AREA];
    const float *restrict discharge = arrays[DISCHARGE], *restrict lake = arrays[LAKE];
    const float *restrict bank = arrays[BANK], *restrict plain = arrays[PLAIN];
    const float *restrict valley = arrays[VALLEY];
    float *restrict steepness = arrays[STEEPNESS];
    double cell = ldexp(erosion->root_cell, -work->depth);
    double great_plain = erosion->floodplain * erosion->river_width * sqrt(erosion->great_river);
    float freeboard = planing.freeboard * (float)(erosion->tide * sqrt(cell / great_plain));
    float ruggedness = (float)erosion->ruggedness,
          steepest = erosion_steepest(erosion, work->depth);
    float wide = (float)rivers_discharge(erosion, RIVER_WIDE), hillslope = work->hillslope;
    float owning = (float)rivers_discharge(erosion, PLAIN_WIDE / erosion->floodplain);
    float bluff = (float)(planing.bluff * erosion->unit_slope * cell);
    ptrdiff_t width = work->sheet.width;
    struct span span = next_pass(&work->sheet);
#pragma GCC ivdep
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        bool in_water = bank[i] < planing.shallows, is_level = in_water | (plain[i] < 0);
        float most = erosion_steepness(ruggedness, steepest, height[i] + SHORE_RELIEF) *
                     (in_water ? planing.water : planing.plain);
        bool is_planed = is_level & (lake[i] > 0) & (discharge[i] < (in_water ? wide : owning));
        float above =
            freeboard * sqrtf(MAX(-plain[i], 0.0F)) * CLAMP(bank[i] - planing.shallows, 0.0F, 1.0F);
        float fall =
            (fabsf(valley[i + 1] - valley[i - 1]) + fabsf(valley[i + width] - valley[i - width])) /
            2;
        float target = valley[i] + planing.groove * fall + above, capped = MIN(steepness[i], most);
        target = in_water ? target : MAX(target, height[i] + bluff * plain[i]);
        aim.rises[i] = hillside_rise(most, area[i], hillslope);
        aim.heights[i] = is_planed ? target : UNREACHED;
        steepness[i] = is_level ? capped : steepness[i];
    }
}

static void plane(struct refinement *work, const float *restrict aims,
                  const float *restrict rises) {
    struct span span = next_pass(&work->sheet);
    const float *restrict height = work->level.arrays[HEIGHT], *restrict levees = work->levees;
    const float *restrict area = work->level.arrays[AREA];
    const int32_t *restrict ways = level_ways(&work->level);
    float *restrict planed = work->spare;
    ptrdiff_t width = work->sheet.width;
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float target = downstream_of(&height[i], ways[i], width) * (1 + GRAIN) + rises[i];
        target = MAX(target, aims[i]);
        float held = MAX(target, levees[i]);
        planed[i] = MIN(height[i], area[i] > 0 ? target : held);
    }
    keep_spare_heights(work);
}

static bool has_below(const struct refinement *work, enum level_array array, float value) {
    size_t count = (size_t)work->sheet.count;
    return SIMD_DEFINE(samples_bounds)(work->level.arrays[array], count).lowest < value;
}

#define PLANED (BIT(HEIGHT) | BIT(STEEPNESS))
#define WATERS (BIT(BANK) | BIT(PLAIN) | BIT(VALLEY) | BIT(LAKE) | BIT(AREA) | BIT(DISCHARGE))

STEP(plane, .halo = 1 + PLANING_PASSES, .reads = PLANED | WATERS | BIT(WAY) | BIT(LEVEES),
     .writes = PLANED) {
    if (!has_below(work, PLAIN, 0) && !has_below(work, BANK, planing.shallows))
        return;
    struct aim aim = {SCRATCH_ARRAY(work->scratch, float, work->sheet.count),
                      SCRATCH_ARRAY(work->scratch, float, work->sheet.count)};
    take_aim(work, aim);
    for (int pass = 0; pass < PLANING_PASSES; pass++)
        plane(work, aim.heights, aim.rises);
}
