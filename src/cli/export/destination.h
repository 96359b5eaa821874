/* An order's open store, and what the order may do to what is there. For one thread only. */
#pragma once

#include "cli/export/order.h"

/* Starts zeroed. */
struct destination {
    const struct order *order;
    struct tile_store *store;
    enum store_slot slot; /* where the tiles go */
    bool adds;            /* to an export that is there */
    struct blob *held;    /* a sorted list of the order's tiles that it has already */
    json_t *description;  /* once it has begun */
};

/* Writes nothing. The caller closes it, even after a failure. */
bool destination_open(struct destination *destination, const struct order *order,
                      struct error *error);

/* Between these two, the caller puts tiles in the store. */
bool destination_begin(struct destination *destination, struct error *error);
bool destination_finish(struct destination *destination, struct error *error);

void destination_close(struct destination *destination);
