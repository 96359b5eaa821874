/* Marks the bars beside a river where it is a few cells wide, so that they are in proportion to it.
 * They shape nothing, and are only for the ground's cover. */
#include "terrain/eroded/steps/upsample.h"

static const struct {
    float reach;  /* cells from the water */
    float chance; /* added to a roll of the dice, which must come to more than 0 */
    float fading; /* from one level to the next, at their edges */
} barring = {
    .reach = 1.5F,
    .chance = -0.35F,
    .fading = 0.97F,
};

STEP(bars, .halo = 0, .reads = BIT(BANK) | BIT(PLAIN), .writes = BIT(BARS)) {
    const float *restrict bank = work->level.arrays[BANK], *restrict plain =
                                                               work->level.arrays[PLAIN];
    const uint32_t *restrict dice = work->dice;
    float *restrict bars = work->level.arrays[BARS];
    upsample_array(work, BARS);
    for (ptrdiff_t i = 0, count = work->sheet.count; i < count; i++) {
        float near = 1 - fabsf(bank[i]) * (1 / barring.reach);
        float laid = 3 * MAX(roll(dice[i], DIE_SHORE) + barring.chance, 0.0F) * near;
        bars[i] = MAX(barring.fading * bars[i], plain[i] < 0 ? MIN(laid, 1.0F) : 0);
    }
}
