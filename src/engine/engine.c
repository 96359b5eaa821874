#include "engine/engine.h"

#include <stdlib.h>

#include "engine/production.h"
#include "engine/warm_up.h"

struct engine *engine_create(const struct engine_config *config, struct error *error) {
    struct engine *engine = calloc(1, sizeof *engine);
    if (!engine) {
        error_no_memory(error);
        return NULL;
    }
    engine->config = *config;
    pthread_mutex_init(&engine->lock, NULL);
    list_init(&engine->gatherings);
    engine->cache = cache_create(config->cache_memory);
    if (config->cache_folder)
        engine->disk = disk_open(config->cache_folder, config->cache_disk);
    engine->memos = memo_store_create(config->memo_memory);
    struct pool_config pool = {config->workers, config->max_queue, engine->memos, config->device,
                               config->warm_up ? warm_up : NULL};
    if (!engine->cache || !engine->memos)
        error_no_memory(error);
    else if ((engine->pool = pool_create(&pool, error)))
        return engine;
    engine_destroy(engine);
    return NULL;
}

void engine_stop(struct engine *engine) {
    pool_stop(engine->pool);
}

void engine_destroy(struct engine *engine) {
    if (!engine)
        return;
    pool_destroy(engine->pool);
    memo_store_destroy(engine->memos);
    disk_close(engine->disk);
    cache_destroy(engine->cache);
    pthread_mutex_destroy(&engine->lock);
    free(engine);
}

/* Ends the delivery at once if the result needs no work. */
static bool deliver_ready(struct engine *engine, struct product *product,
                          struct delivery *delivery) {
    if (!product->document)
        return product->whole_size > 0 && production_recall(engine, &product->key, delivery);
    struct heading heading = {.size = product->size, .whole = true};
    delivery_end(delivery, &heading, slice_of(blob_retain(product->document)));
    return true;
}

/* A small result is made whole and kept, unless only some bytes of many strips are wanted. */
static bool should_gather(struct product *product) {
    bool partial = product->has_parts && (product->first > 0 || product->end < product->size);
    if (product->whole_size == 0 || (partial && product->lane != LANE_QUICK))
        return false;
    product->first = 0;
    product->end = product->size;
    return true;
}

struct delivery *engine_start(struct engine *engine, struct product *product,
                              const struct listener *listener, struct error *error) {
    struct delivery *delivery = delivery_create(listener);
    if (!delivery || deliver_ready(engine, product, delivery)) {
        product_destroy(product);
        if (!delivery)
            error_no_memory(error);
        return delivery;
    }
    if ((should_gather(product) ? production_gather : production_stream)(engine, product, delivery,
                                                                         error))
        return delivery;
    delivery_fail(delivery, error);
    delivery_close(delivery);
    return NULL;
}

int64_t engine_size_of(struct engine *engine, const struct product *product) {
    if (product->size != SIZE_UNKNOWN || product->whole_size == 0)
        return product->size;
    struct blob *stored = cache_get(engine->cache, &product->key);
    int64_t size = stored ? (int64_t)(stored->size - sizeof product->facts) : SIZE_UNKNOWN;
    blob_release(stored);
    return size;
}

struct engine_stats engine_stats(struct engine *engine) {
    return (struct engine_stats){
        .counters = &engine->counters,
        .cache = cache_stats(engine->cache),
        .disk = disk_stats(engine->disk),
        .memos = memo_stats(engine->memos),
        .jobs = pool_job_count(engine->pool),
        .work_bytes = engine->work_bytes,
    };
}
