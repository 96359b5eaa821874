/* The moisture layer of an eroded world: the rain of its root, in patches, and gathered in the
 * valleys. Stateless. */
#pragma once

#include "terrain/eroded/pyramid.h"

/* False for lack of memory, or if a memo was put off. */
bool moisture_fill(struct pyramid *pyramid, const struct window *window, float *samples);

/* Turns rain into moisture. */
typedef void moisture_vary_kernel(const float *shelter, size_t count, float *rain);
SIMD_DECLARE(moisture_vary);
