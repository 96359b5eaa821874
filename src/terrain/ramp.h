/* A smooth step between two values. Stateless. */
#pragma once

#include "base/util.h"

/* The values at which a smooth step is 0 and 1. Either may be the larger. */
struct ramp {
    float from, to;
};

static inline float smooth_step(struct ramp ramp, float value) {
    float t = CLAMP((value - ramp.from) / (ramp.to - ramp.from), 0.0F, 1.0F);
    return t * t * (3 - 2 * t);
}
