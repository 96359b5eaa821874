/* Periodic shapes from plain arithmetic, for kernels. A phase is in whole turns, below 2^31.
 * Stateless. */
#pragma once

#include <math.h>
#include <stdint.h>

#include "base/simd.h"

/* From 0 up to 1. */
SIMD_INLINE float fraction_of(float phase) {
    float rest = phase - (float)(int32_t)phase;
    return rest < 0 ? rest + 1 : rest;
}

/* Within 6% of a sine. */
SIMD_INLINE float wave(float phase) {
    float off = 0.5F - fraction_of(phase);
    return 8 * off * (1 - 2 * fabsf(off));
}
