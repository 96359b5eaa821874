/* Spreads the parent's SAND, and keeps it off water and floodplains. */
#include "terrain/eroded/steps/upsample.h"

static const struct {
    double finest;   /* metres of the smallest cells in which it follows the landscape */
    float following; /* the share of the way that it goes at each level */
} drifting = {
    .finest = 2000,
    .following = 0.6F,
};

#define BARRIERS (BIT(SHORE) | BIT(LAKE) | BIT(BANK) | BIT(DISCHARGE))

STEP(sand, .halo = 0, .reads = BARRIERS | BIT(KIND), .writes = BIT(SAND)) {
    float *const *arrays = work->level.arrays;
    const float *restrict shore = arrays[SHORE], *restrict lake = arrays[LAKE];
    const float *restrict bank = arrays[BANK], *restrict discharge = arrays[DISCHARGE];
    float *restrict sand = arrays[SAND];
    bool follows = work->character.size >= drifting.finest;
    ptrdiff_t count = work->sheet.count;
    if (!follows && !level_has_sand(work->parent, step_parent_cells(work->level.cells))) {
        memset(sand, 0, sizeof *sand * (size_t)count);
        return;
    }
    upsample_array(work, SAND);
    for (ptrdiff_t i = 0; follows && i < count; i++) {
        float own = (float)landscape_rows[level_landscape(&work->level, i)].sand;
        sand[i] = own * (sand[i] + drifting.following * (own - sand[i]));
    }
    float wet = (float)(work->erosion->least_river / (work->character.cell * work->character.cell));
    wet = MAX(wet, RIVER_AREA);
#pragma GCC ivdep
    for (ptrdiff_t i = 0; i < count; i++) {
        bool is_dry = (shore[i] > 0) & (lake[i] > 0) & (bank[i] > 1) & (discharge[i] < wet);
        sand[i] = is_dry ? sand[i] : 0;
    }
}
