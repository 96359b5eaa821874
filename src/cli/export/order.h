/* An order: what one `export` is asked to do, read and checked, with no look at what is stored.
 *
 * It starts zeroed, borrows from the invocation, and is read-only until order_clear().
 */
#pragma once

#include "cli/command.h"
#include "cli/export/tile_store.h"
#include "routes/tiling.h"

enum { ORDER_FLAGS = 10 };
extern const struct param order_flags[ORDER_FLAGS];

struct order {
    const struct options *options;
    const char *output, *url; /* the second may be NULL */
    const struct tile_store_kind *kind;
    bool force, resume, dry_run;

    struct policy policy;
    struct target target; /* any of the tiles */
    struct tiling tiling;
    json_t *description;
};

/* The caller clears it, even after a failure. */
bool order_read(struct order *order, const struct invocation *invocation, struct error *error);
void order_clear(struct order *order);
