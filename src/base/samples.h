/* Whole-array operations on samples. Stateless. */
#pragma once

#include <stddef.h>

#include "base/simd.h"

/* The values that a layer runs between, or that a packing's least and greatest stand for. */
struct interval {
    double min, max;
};

struct bounds {
    float lowest, highest;
};

typedef void samples_set_kernel(float *samples, size_t count, float value);
SIMD_DECLARE(samples_set);

/* Raises every sample that is not above `least` to it. */
typedef void samples_raise_kernel(float *samples, size_t count, float least);
SIMD_DECLARE(samples_raise);

/* `count` is at least 1. */
typedef struct bounds samples_bounds_kernel(const float *samples, size_t count);
SIMD_DECLARE(samples_bounds);

typedef void samples_subtract_kernel(float *samples, const float *amounts, size_t count);
SIMD_DECLARE(samples_subtract);

/* How far each sample is below 0, plus its entry in `added` unless that is NULL. */
typedef void samples_depths_kernel(const float *samples, const float *added, size_t count,
                                   float *depths);
SIMD_DECLARE(samples_depths);
