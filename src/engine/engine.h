/* The engine turns plans into bytes: from the cache, by joining an equal one under way, or by
 * putting the workers to it. It knows nothing of HTTP or of what a request means.
 *
 * Safe from any thread. Only the calls that create, stop and destroy it can block or compute.
 */
#pragma once

#include "cache/cache.h"
#include "cache/disk.h"
#include "engine/delivery.h"

struct engine_config {
    int workers, stand_ins; /* as in struct pool_config */
    size_t cache_memory, cache_disk, memo_memory;
    const char *cache_folder; /* NULL for no disk cache */
    size_t work_memory;       /* for all that is under way, until it has been read */
    size_t max_queue;
    bool has_one_client;         /* so no worker need be kept from long steps */
    const struct device *device; /* borrowed; NULL if nothing will be drawn */
    worker_task *warm_up;        /* runs on each worker before the first job; may be NULL */
};

struct engine_stats {
    const struct counters *counters;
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

/* `wanted` counts only for a plan that has parts. The caller closes the delivery. */
struct delivery *engine_start(struct engine *engine, const struct plan *plan,
                              struct byte_span wanted, const struct listener *listener,
                              struct error *error);

/* A plan's size if that is known without making it, else SIZE_UNKNOWN. */
int64_t engine_size_of(struct engine *engine, const struct plan *plan);

/* The work memory, for those who hold memory on a request's behalf. */
struct budget *engine_budget(struct engine *engine);

struct engine_stats engine_stats(struct engine *engine);
