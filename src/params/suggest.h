/* "Did you mean": the known name that is nearest to a mistyped one. A plain value. */
#pragma once

#include "params/param.h"

/* Set `typed`, and leave the rest zero. */
struct suggestion {
    const char *typed;
    const char *best; /* NULL while nothing is near enough */
    size_t distance;
};

void suggestion_consider(struct suggestion *suggestion, const struct param_table *table);
