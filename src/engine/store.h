/* The store of results that are small enough to keep: in memory, on disk, or still being made. For
 * engine/ only.
 *
 * One that is nowhere yet is made by a gathering: a job that collects it whole, keeps it, and then
 * gives it to everyone who asked meanwhile. A stored result is its bytes followed by its facts.
 *
 * The lock guards the list of gatherings and their readers, and is taken before a delivery's. A
 * gathering frees itself when its job finishes.
 */
#pragma once

#include <pthread.h>

#include "cache/cache.h"
#include "cache/disk.h"
#include "cache/sizes.h"
#include "engine/delivery.h"

/* Its owner sets the first five, and destroys them. */
struct store {
    struct cache *cache;
    struct disk *disk; /* may be NULL */
    struct sizes *sizes;
    struct pool *pool;
    struct counters *counters;

    pthread_mutex_t lock;
    struct link gatherings;
};

void store_init(struct store *store);
void store_clear(struct store *store);

/* Ends a delivery with a result from memory, if it is there. */
bool store_recall(struct store *store, const struct key *key, struct delivery *delivery);

/* The size of a result that has been made, if that is remembered. Else SIZE_UNKNOWN. */
int64_t store_size_of(struct store *store, const struct key *key);

/* On success it has ended the delivery, or will. On failure the caller must. */
bool store_gather(struct store *store, const struct plan *plan, struct delivery *delivery,
                  struct error *error);
