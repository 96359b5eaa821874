/* A river may come into a parent at the very child by which it leaves, and so pass its node by. The
 * stub from that node carries only what is left. Stateless. */
#pragma once

#include "terrain/eroded/level.h"

struct inflows {
    float sum, largest;
};

static inline struct inflows inflows_of(const struct level *level, const float *amounts,
                                        ptrdiff_t at) {
    struct inflows inflows = {0};
    for (int way = 0; way < WAY_NONE; way++) {
        ptrdiff_t next = level_beside(level, at, way);
        float amount = level_ways(level)[next] == (way ^ 4) ? amounts[next] : 0;
        inflows = (struct inflows){inflows.sum + amount, MAX(inflows.largest, amount)};
    }
    return inflows;
}

/* AREA must be the last array to be drained. */
static inline void stub_drain(const struct level *level, enum level_array array, ptrdiff_t node) {
    float *amounts = level->arrays[array], whole = amounts[node];
    ptrdiff_t exit = level_beside(level, node, level_ways(level)[node]);
    float passing = inflows_of(level, amounts, exit).sum - whole;
    float least = whole * (4 * RIVER_AREA / level->arrays[AREA][node]);
    amounts[node] = MAX(MAX(whole - passing, least), inflows_of(level, amounts, node).largest);
    amounts[node] = MIN(amounts[node], whole);
}
