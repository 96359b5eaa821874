/* A map from keys to blobs, bounded in bytes, that drops the least recently used first.
 *
 * It holds one reference to each blob. A blob that someone else holds too is never dropped, since
 * that would free nothing and would put its memory outside the bound. Its owner does the locking.
 */
#pragma once

#include "base/blob.h"
#include "base/key.h"
#include "base/list.h"

struct lru {
    size_t limit;
    size_t bytes; /* blobs, keys and bookkeeping */
    size_t count;
    struct link by_age; /* oldest first */
    struct lru_entry **buckets;
    size_t bucket_count;
};

bool lru_init(struct lru *lru, size_t limit);
void lru_clear(struct lru *lru);

/* A new reference to the key's blob, or NULL. */
struct blob *lru_get(struct lru *lru, const struct key *key);

/* Keeps the blob if it can. Failing to is harmless, so it is not reported. */
void lru_put(struct lru *lru, const struct key *key, struct blob *blob);
