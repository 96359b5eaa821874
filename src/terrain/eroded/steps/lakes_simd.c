/* Founds a few lakes, each some cells across, at every level down to that of tarns. */
#include "terrain/eroded/lakes.h"

#include "terrain/eroded/steps/step.h"

enum { LAKE_PASSES = 3 };

#define LAKES_CHANGE (BIT(HEIGHT) | BIT(LAKE) | BIT(WAY) | BIT(AREA) | BIT(DISCHARGE))

STEP(lakes, .halo = LAKE_PASSES, .reads = LAKES_CHANGE | BIT(STEEPNESS) | BIT(KIND),
     .writes = LAKES_CHANGE) {
    struct founding founding = {work->erosion, &work->character, work->depth, work->erosion->lakes,
                                LAKE_PASSES};
    if (founding.chance > 0 && trait_shows(work->character.lakes, work->landscapes))
        lakes_found(&founding, &work->level, &work->sheet, work->scratch);
}
