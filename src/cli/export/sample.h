/* Makes a few tiles from all over a set, to learn what the rest will take. For one thread only.
 *
 * It starts zeroed, and holds the tiles until sample_clear(), so that none is made twice.
 */
#pragma once

#include "cli/export/order.h"
#include "cli/local.h"

enum { SAMPLE_MAX = 1024 };

struct sample {
    struct slice tiles[SAMPLE_MAX]; /* for tiling_open() */
    size_t count;
    double mean_size, least_size; /* bytes in a tile */
    double seconds;               /* from one tile to the next, with all the workers at it */
    int workers;
};

/* Of the order's tiles that are not in a sorted list. There must be some. */
bool sample_take(struct sample *sample, struct local *local, const struct order *order,
                 struct blob *skipped, struct error *error);

void sample_clear(struct sample *sample);
