/* Spreads the parent's STEEPNESS over the children, with new detail. */
#include "terrain/eroded/steps/upsample.h"

static const struct {
    float noise;           /* how much it varies from cell to cell, at each level */
    float short_hillslope; /* cells: it follows the height while hillsides are shorter */
    float following;       /* this share of the way, at each level */
    float hilliness;       /* ground with less than 1 over this of the usual is a valley floor */
} steepening = {
    .noise = 0.22F,
    .short_hillslope = 0.5F,
    .following = 0.7F,
    .hilliness = 2.5F,
};

/* While cells are far larger than hillsides, steepness keeps following the height, except on the
 * valley floors that have far less. */
STEP(steepness, .halo = 0, .reads = BIT(FLOOR), .writes = BIT(STEEPNESS)) {
    float ruggedness = (float)work->erosion->ruggedness,
          steepest = erosion_steepest(work->erosion, work->depth);
    float following = work->hillslope < steepening.short_hillslope ? steepening.following : 0;
    float *restrict steepness = work->level.arrays[STEEPNESS];
    const float *restrict floor = work->floor;
    const uint32_t *restrict dice = work->dice;
    size_t count = cells_count(work->level.cells);
    upsample_array(work, STEEPNESS);
    for (size_t i = 0; following > 0 && i < count; i++) {
        float usual = erosion_steepness(ruggedness, steepest, floor[i] + SHORE_RELIEF);
        float hilly = steepening.hilliness * steepness[i] / usual - 1;
        steepness[i] += following * CLAMP(hilly, 0.0F, 1.0F) * (usual - steepness[i]);
    }
    for (size_t i = 0; i < count; i++)
        steepness[i] *= 1 + steepening.noise * roll(dice[i], DIE_STEEPNESS);
}
