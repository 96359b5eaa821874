/* Keeps a value between -1 and 1 without flattening anything. Stateless, and it vectorises. */
#pragma once

#include <math.h>

#include "base/simd.h"
#include "base/util.h"

/* The identity up to `knee`, which is below 1. From there it bends, with no crease, towards 1. */
SIMD_INLINE float soft_limit(float value, float knee) {
    float size = fabsf(value);
    float room = 1 - knee;
    float excess = MAX(size - knee, 0.0F) * (1 / room);
    float growth = excess + excess * excess;
    float bent = room * growth / (1 + growth);
    return copysignf(MIN(size, knee) + bent, value);
}
