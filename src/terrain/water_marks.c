#include "terrain/water_marks.h"

/* As a share of max_elevation: a river that is this high is well away from its mouth. */
#define UPSTREAM 0.008

double water_mark_score(const struct world *world, enum landmark landmark,
                        const struct field *field, ptrdiff_t at) {
    const float *surface = field->samples[LAYER_ELEVATION] + at;
    const float *in_lake = field->samples[LAYER_LAKES] + at;
    double depth = field->samples[LAYER_WATER][at], flow = field->samples[LAYER_FLOW][at];
    double inland = MIN(*surface / (UPSTREAM * world->max_elevation), 1), lake = 0, sea = 0;
    for (ptrdiff_t dy = -1; dy <= 1; dy++) {
        for (ptrdiff_t dx = -1; dx <= 1; dx++) {
            lake += in_lake[dy * field->window.width + dx];
            sea += surface[dy * field->window.width + dx] <= 0;
        }
    }
    if (*surface <= 0)
        return -3;
    switch (landmark) {
    case LANDMARK_LAKE: /* Failing one, a wet valley will have some at a finer level. */
        return *in_lake > 0 ? depth * lake : -1 - 1 / (1 + depth * inland * inland);
    case LANDMARK_RIVER:
        return depth > 0 && lake + sea == 0 ? flow * inland : -1 - 1 / (1 + flow);
    default:
        return depth > 0 && sea > 0 ? flow : -1 - 1 / (1 + flow);
    }
}
