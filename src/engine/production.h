/* A product being made: the job, and the readers that wait for it. For engine/ only.
 *
 * A streamed product goes to its one reader as it is joined. A cacheable one is gathered whole,
 * stored, and then given to everyone who asked for it meanwhile. A stored result is its facts
 * followed by its bytes.
 *
 * The engine's lock guards the list of gatherings and their readers. It is taken before a
 * delivery's. A production frees itself when its job finishes.
 */
#pragma once

#include <pthread.h>

#include "engine/engine.h"

struct engine {
    struct engine_config config;
    struct cache *cache;
    struct disk *disk; /* may be NULL */
    struct memo_store *memos;
    struct pool *pool;
    struct engine_counters counters;
    atomic_size_t work_bytes;

    pthread_mutex_t lock;
    struct link gatherings;
};

/* These take over the product. On failure the delivery is untouched. */
bool production_stream(struct engine *engine, struct product *product, struct delivery *delivery,
                       struct error *error);
bool production_gather(struct engine *engine, struct product *product, struct delivery *delivery,
                       struct error *error);

/* Ends a delivery with a result from the cache, if it is there. */
bool production_recall(struct engine *engine, const struct key *key, struct delivery *delivery);
