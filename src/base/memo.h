/* The one store of what algorithms precompute, bounded in bytes.
 *
 * A memo changes speed only: its key names everything that its bytes depend on, so a dropped one
 * comes back the same. Threads that want the same memo at once share one computation.
 *
 * Safe from any thread. No lock is held while computing, so a memo may be made from other memos.
 */
#pragma once

#include "base/blob.h"
#include "base/key.h"

struct memo_store;

struct memo_stats {
    size_t bytes;
    size_t computed;
};

/* Returns the memo, or NULL for lack of memory. */
typedef struct blob *memo_compute(const void *context);

struct memo_store *memo_store_create(size_t limit);
void memo_store_destroy(struct memo_store *store);

/* A reference to the memo, which the caller releases, or NULL for lack of memory. */
struct blob *memo_get(struct memo_store *store, const struct key *key, memo_compute *compute,
                      const void *context);

struct memo_stats memo_stats(struct memo_store *store);
