/* The steps that make a level, in order. Constant. */
#pragma once

#include "terrain/eroded/steps/step.h"

struct step_row {
    const char *name;
    const struct step *step;
    unsigned conditions;
};

/* NULL past the last. */
typedef const struct step_row *step_row_at_kernel(size_t index);
SIMD_DECLARE(step_row_at);
