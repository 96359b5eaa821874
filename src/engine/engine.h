/* The engine turns products into bytes: from the cache, by joining an equal one under way, or by
 * putting the workers to it. It knows nothing of HTTP, so the commands share its path.
 *
 * Safe from any thread, and nothing here blocks or computes.
 */
#pragma once

#include "base/histogram.h"
#include "cache/cache.h"
#include "cache/disk.h"
#include "engine/delivery.h"

struct engine_config {
    int workers;
    size_t cache_memory, cache_disk, memo_memory;
    const char *cache_folder; /* NULL for no disk cache */
    size_t work_memory;       /* for results, from their start until they are read */
    size_t max_queue;
    const struct device *device; /* borrowed; NULL if nothing will be drawn */
    bool warm_up;                /* compile every shader before the first request */
};

/* Totals since the start. */
struct engine_counters {
    atomic_uint_fast64_t generated; /* results computed, not found in a cache */
    atomic_uint_fast64_t samples;
    atomic_uint_fast64_t merged;    /* requests that joined an equal one */
    atomic_uint_fast64_t abandoned; /* jobs dropped because every reader had left */
    struct histogram stages[STAGE_COUNT];
    struct histogram queue_wait;
};

struct engine_stats {
    const struct engine_counters *counters;
    struct cache_stats cache;
    struct disk_stats disk;
    struct memo_stats memos;
    size_t jobs, work_bytes;
};

struct engine;

struct engine *engine_create(const struct engine_config *config, struct error *error);

/* Fails all work, which wakes every listener, and refuses any more. */
void engine_stop(struct engine *engine);

/* Every delivery must have been closed. */
void engine_destroy(struct engine *engine);

/* Takes over the product, even on failure. The caller closes the delivery. */
struct delivery *engine_start(struct engine *engine, struct product *product,
                              const struct listener *listener, struct error *error);

/* A product's size if that is known without making it, else SIZE_UNKNOWN. */
int64_t engine_size_of(struct engine *engine, const struct product *product);

struct engine_stats engine_stats(struct engine *engine);
