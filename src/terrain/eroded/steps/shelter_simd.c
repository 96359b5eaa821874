/* Each level adds how far a cell lies below its neighbours, relative to how much they differ. The
 * sum follows the valleys of every size, and holds still as one zooms in. */
#include "terrain/eroded/steps/upsample.h"
#include "terrain/exact.h"

static const struct {
    double detail;  /* each level's over the last's; near 1, small valleys are as green as great */
    double patches; /* the same for the noise that is added */
    float usual;    /* hollows outnumber crests, and the mean is to stay 0 */
} sheltering = {
    .detail = 0.96,
    .patches = 0.7,
    .usual = 0.05F,
};

STEP(shelter, .halo = 1, .reads = BIT(HEIGHT), .writes = BIT(SHELTER)) {
    struct span span = next_pass(&work->sheet);
    const float *restrict height = work->level.arrays[HEIGHT];
    float *restrict shelter = work->level.arrays[SHELTER];
    float weight = (float)exact_pow(sheltering.detail, work->depth);
    float patches =
        (float)(work->erosion->patchiness * exact_pow(sheltering.patches, work->depth - 1));
    const uint32_t *restrict dice = work->dice;
    ptrdiff_t width = work->sheet.width;
    upsample_array(work, SHELTER);
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        struct prominence cell = prominence_of(&height[i], width);
        shelter[i] += patches * roll(dice[i], DIE_SHORE) +
                      (height[i] > 0 ? weight * (-cell.above / cell.apart - sheltering.usual) : 0);
    }
}
