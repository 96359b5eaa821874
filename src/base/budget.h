/* Bytes that are set aside against a limit before they are allocated.
 *
 * A budget is safe from any thread. A charge starts zeroed, and has one owner.
 */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

struct budget {
    size_t limit;
    atomic_size_t used;
};

struct charge {
    struct budget *budget;
    size_t bytes;
};

/* Fails if that would leave less than `spare` for others. One alone is let in, however large. */
bool charge_take(struct charge *charge, struct budget *budget, size_t bytes, size_t spare);

void charge_release(struct charge *charge);
