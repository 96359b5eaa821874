/* The sizes of results that have been made, long after the results themselves are gone. A newer one
 * may take an older one's place. Starts zeroed. Safe from any thread, with no lock. */
#pragma once

#include <stdatomic.h>

#include "base/key.h"

enum { SIZES_KEPT = 1 << 18 };

struct sizes {
    _Atomic uint64_t entries[SIZES_KEPT];
};

void sizes_put(struct sizes *sizes, const struct key *key, size_t size);

/* 0 if it is not known. */
size_t sizes_get(const struct sizes *sizes, const struct key *key);
