/* Finished results in memory, bounded in bytes. It knows keys and blobs only.
 *
 * Safe from any thread, and holds its lock only for a look-up, or to evict.
 */
#pragma once

#include "base/blob.h"
#include "base/key.h"

struct cache;

struct cache_stats {
    size_t bytes, entries;
};

/* A result that is dropped while it is being sent is charged to `overflow`. */
struct cache *cache_create(size_t limit, struct budget *overflow);
void cache_destroy(struct cache *cache);

/* A new reference to the result, or NULL. */
struct blob *cache_get(struct cache *cache, const struct key *key);

/* Takes a reference of its own, unless the result is too large to be worth the room. Says whether
 * it did. */
bool cache_put(struct cache *cache, const struct key *key, struct blob *result);

struct cache_stats cache_stats(struct cache *cache);
