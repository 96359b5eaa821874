/* Founds a few lakes, each some cells across, at every level down to that of tarns. */
#include "terrain/eroded/lakes.h"

#include "terrain/eroded/steps/step.h"

enum { LAKE_PASSES = 3 };

static const struct {
    float finest; /* cells to a hillside, beyond which there are no new lakes */
} tarns = {
    .finest = 32,
};

#define LAKES_CHANGE (BIT(HEIGHT) | BIT(LAKE) | BIT(WAY) | BIT(AREA) | BIT(DISCHARGE))

STEP(lakes, .halo = LAKE_PASSES, .reads = LAKES_CHANGE | BIT(STEEPNESS), .writes = LAKES_CHANGE) {
    struct founding founding = {random_branch(work->erosion->seed, -100 - work->depth),
                                work->erosion->lakes, LAKE_PASSES, work->hillslope};
    if (work->hillslope < tarns.finest && founding.chance > 0)
        lakes_found(&founding, &work->level, &work->sheet, work->scratch);
}
