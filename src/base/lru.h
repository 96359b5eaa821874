/* A map from keys to blobs, bounded in bytes, that drops the least recently used first.
 *
 * It holds one reference to each blob. Dropping one that someone else holds too frees nothing, so
 * such a blob goes only if the `overflow` budget can take it on. Its owner does the locking.
 */
#pragma once

#include "base/blob.h"
#include "base/key.h"
#include "base/list.h"

struct lru {
    size_t limit;
    struct budget *overflow; /* may be NULL */
    size_t bytes;            /* blobs, keys and bookkeeping */
    size_t count;
    struct link by_age; /* oldest first */
    struct lru_entry **buckets;
    size_t bucket_count;
};

bool lru_init(struct lru *lru, size_t limit, struct budget *overflow);
void lru_clear(struct lru *lru);

/* Drops what it can of what no longer fits. */
void lru_set_limit(struct lru *lru, size_t limit);

/* A new reference to the key's blob, or NULL. */
struct blob *lru_get(struct lru *lru, const struct key *key);

/* Keeps the blob if it can, and says whether it did. */
bool lru_put(struct lru *lru, const struct key *key, struct blob *blob);
