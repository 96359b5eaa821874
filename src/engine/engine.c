#include "engine/engine.h"

#include <stdlib.h>

#include "engine/store.h"
#include "engine/stream.h"

struct engine {
    struct memo_store *memos;
    struct budget work_memory;
    struct counters counters;
    struct pool *pool;
    struct store store;
    struct sizes sizes;
};

struct engine *engine_create(const struct engine_config *config, struct error *error) {
    struct engine *engine = calloc(1, sizeof *engine);
    if (!engine) {
        error_no_memory(error);
        return NULL;
    }
    struct store *store = &engine->store;
    store_init(store);
    store->sizes = &engine->sizes;
    store->counters = &engine->counters;
    store->cache = cache_create(config->cache_memory, &engine->work_memory);
    if (config->cache_folder)
        store->disk = disk_open(config->cache_folder, config->cache_disk);
    engine->memos = memo_store_create(config->memo_memory);
    engine->work_memory.limit = config->work_memory;
    struct pool_config pool = {config->workers,
                               config->stand_ins,
                               config->has_one_client ? config->workers
                                                      : MAX(config->workers - 1, 1),
                               config->max_queue,
                               engine->memos,
                               &engine->work_memory,
                               &engine->counters,
                               config->device,
                               config->warm_up};
    if (!store->cache || !engine->memos)
        error_no_memory(error);
    else if ((engine->pool = store->pool = pool_create(&pool, error)))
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
    disk_close(engine->store.disk);
    cache_destroy(engine->store.cache);
    store_clear(&engine->store);
    free(engine);
}

static bool is_stored(const struct plan *plan) {
    return plan->is_cacheable && plan->total_size <= LARGEST_SMALL_RESULT;
}

/* A small result is made whole and kept, unless only some of its bytes are wanted. */
static bool should_gather(const struct plan *plan, struct byte_span wanted) {
    bool partial = plan->has_parts && (wanted.first > 0 || wanted.end < plan->size);
    return is_stored(plan) && (!partial || plan->always_whole);
}

static bool deliver_document(struct engine *engine, const struct plan *plan,
                             struct delivery *delivery, struct error *error) {
    if (!charge_add(delivery_charge(delivery), &engine->work_memory, plan->document->capacity,
                    HOLDING_BRIEF)) {
        budget_complain(&engine->work_memory, plan->document->capacity);
        return error_set(error, ERROR_BUSY, NO_MEMORY_LEFT);
    }
    delivery_end(delivery, &(struct heading){.size = plan->size, .whole = true},
                 slice_of(blob_retain(plan->document)));
    return true;
}

static bool fulfil(struct engine *engine, const struct plan *plan, struct byte_span wanted,
                   struct delivery *delivery, struct error *error) {
    if (plan->document)
        return deliver_document(engine, plan, delivery, error);
    if (is_stored(plan) && store_recall(&engine->store, &plan->key, delivery))
        return true;
    return should_gather(plan, wanted)
               ? store_gather(&engine->store, plan, delivery, error)
               : stream_start(engine->pool, &engine->sizes, plan, wanted, delivery, error);
}

struct delivery *engine_start(struct engine *engine, const struct plan *plan,
                              struct byte_span wanted, const struct listener *listener,
                              struct error *error) {
    struct delivery *delivery = delivery_create(listener);
    if (!delivery) {
        error_no_memory(error);
    } else if (!fulfil(engine, plan, wanted, delivery, error)) {
        delivery_fail(delivery, error);
        delivery_close(delivery);
        return NULL;
    }
    return delivery;
}

int64_t engine_size_of(struct engine *engine, const struct plan *plan) {
    return plan->size == SIZE_UNKNOWN ? store_size_of(&engine->store, &plan->key) : plan->size;
}

struct budget *engine_budget(struct engine *engine) {
    return &engine->work_memory;
}

struct engine_stats engine_stats(struct engine *engine) {
    return (struct engine_stats){
        .counters = &engine->counters,
        .cache = cache_stats(engine->store.cache),
        .disk = disk_stats(engine->store.disk),
        .memos = memo_stats(engine->memos),
        .jobs = pool_job_count(engine->pool),
        .work_bytes = engine->work_memory.used,
    };
}
