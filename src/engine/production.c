#include "engine/production.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"

/* How many bytes of pieces one job may have under way. */
#define LEAD_BYTES (16 * MIB)

/* A job younger than this does not ask whether its readers have left: asking costs a system call,
 * and takes a client that has only closed its sending side for one that has gone. */
#define PATIENCE 0.1

/* This share of the work memory is for tiles alone, so that downloads cannot shut them out. */
enum { QUICK_SHARE = 4 };

struct reader {
    struct reader *next;
    struct delivery *delivery;
};

struct production {
    struct job job;
    struct engine *engine;
    double submitted;
    atomic_bool begun, abandoned;
    struct heading heading;
    struct reader first; /* and those that joined it */

    /* For a gathering. */
    struct link in_engine;
    struct blob *stored;
};

static struct production *production_of(struct job *job) {
    return CONTAINER_OF(job, struct production, job);
}

static bool wanted(struct job *job) {
    struct production *production = production_of(job);
    struct engine *engine = production->engine;
    double age = clock_seconds() - production->submitted;
    if (!atomic_exchange(&production->begun, true))
        histogram_add(&engine->counters.queue_wait, age);
    if (age < PATIENCE)
        return true;
    pthread_mutex_lock(&engine->lock);
    struct reader *reader = &production->first;
    while (reader && !delivery_wanted(reader->delivery))
        reader = reader->next;
    if (!reader)
        list_remove(&production->in_engine); /* so that no newcomer joins a doomed job */
    pthread_mutex_unlock(&engine->lock);
    if (!reader && !atomic_exchange(&production->abandoned, true))
        engine->counters.abandoned++;
    return reader != NULL;
}

static void account_for(struct production *production, const struct piece *piece) {
    struct engine_counters *counters = &production->engine->counters;
    counters->samples += piece->samples;
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        production->heading.seconds[stage] += piece->seconds[stage];
        if (piece->seconds[stage] > 0)
            histogram_add(&counters->stages[stage], piece->seconds[stage]);
    }
}

static const struct heading *current_heading(struct production *production) {
    production->heading.size = production->job.product->size;
    production->heading.facts = production->job.product->facts;
    return &production->heading;
}

static void destroy(struct production *production) {
    product_destroy(production->job.product);
    blob_release(production->stored);
    free(production);
}

static bool pass_on(struct job *job, struct piece *piece, struct error *error) {
    struct production *production = production_of(job);
    account_for(production, piece);
    struct slice bytes = slice_of(piece->bytes);
    if (bytes.size == 0)
        return true;
    piece->bytes = NULL;
    return delivery_push(production->first.delivery, current_heading(production), bytes, error);
}

static void finish_stream(struct job *job, const struct error *error) {
    struct production *production = production_of(job);
    if (error) {
        delivery_fail(production->first.delivery, error);
    } else {
        production->engine->counters.generated += job->product->results;
        delivery_end(production->first.delivery, current_heading(production), slice_of(NULL));
    }
    destroy(production);
}

static bool gather(struct job *job, struct piece *piece, struct error *error) {
    struct production *production = production_of(job);
    const struct product *product = job->product;
    account_for(production, piece);
    if (!piece->bytes)
        return true;
    size_t expected = product->size == SIZE_UNKNOWN ? piece->bytes->size : (size_t)product->size;
    bool begun = production->stored ||
                 (blob_reserve(&production->stored, sizeof product->facts + expected) &&
                  blob_append(&production->stored, &product->facts, sizeof product->facts));
    return (begun && blob_append(&production->stored, piece->bytes->bytes, piece->bytes->size)) ||
           error_no_memory(error);
}

/* Takes over one reference to the stored result. */
static void deliver_stored(struct delivery *delivery, struct blob *stored, struct heading heading) {
    struct slice bytes = {stored, sizeof heading.facts, stored->size - sizeof heading.facts};
    memcpy(&heading.facts, stored->bytes, sizeof heading.facts);
    heading.size = (int64_t)bytes.size;
    heading.whole = true;
    delivery_end(delivery, &heading, bytes);
}

static bool recall_from_disk(struct job *job) {
    struct production *production = production_of(job);
    production->stored = disk_get(production->engine->disk, &job->product->key);
    if (production->stored)
        production->heading.origin = ORIGIN_DISK;
    return production->stored != NULL;
}

static void finish_gathering(struct job *job, const struct error *error) {
    struct production *production = production_of(job);
    struct engine *engine = production->engine;
    bool is_new = !error && production->heading.origin == ORIGIN_MADE;
    engine->counters.generated += is_new;
    if (!error) {
        blob_shrink(&production->stored);
        cache_put(engine->cache, &job->product->key, production->stored);
    }
    /* Only now, so that a newcomer finds the result in one place or the other. */
    pthread_mutex_lock(&engine->lock);
    list_remove(&production->in_engine);
    pthread_mutex_unlock(&engine->lock);

    for (struct reader *reader = &production->first, *next; reader; reader = next) {
        next = reader->next;
        if (error)
            delivery_fail(reader->delivery, error);
        else
            deliver_stored(reader->delivery, blob_retain(production->stored), production->heading);
        if (reader != &production->first)
            free(reader);
    }
    /* Last, so that no reader waits for the disk. */
    if (is_new)
        disk_put(engine->disk, &job->product->key, production->stored);
    destroy(production);
}

/* A result counts until its reader is done with it. One alone is always let in, however large. */
static bool reserve_memory(struct engine *engine, const struct job *job, size_t waiting,
                           struct delivery *delivery, struct error *error) {
    const struct product *product = job->product;
    size_t limit = engine->config.work_memory;
    size_t bytes = product->whole_size + product->held_size;
    if (product->lane != LANE_QUICK) {
        limit -= limit / QUICK_SHARE;
        bytes = (job->lead + 1) * product->piece_size + product->held_size + waiting;
    }
    size_t before = atomic_fetch_add(&engine->work_bytes, bytes);
    delivery_charge(delivery, &engine->work_bytes, bytes);
    return before == 0 || before + bytes <= limit ||
           error_set(error, ERROR_BUSY, "the memory for results under way is all in use");
}

static struct production *create(struct engine *engine, struct product *product,
                                 struct delivery *delivery, struct error *error) {
    struct production *production = calloc(1, sizeof *production);
    if (!production) {
        product_destroy(product);
        error_no_memory(error);
        return NULL;
    }
    size_t most = product->lane == LANE_QUICK ? 1 : 2 * (size_t)engine->config.workers;
    size_t lead = LEAD_BYTES / (product->piece_size + 1);
    production->job = (struct job){product, CLAMP(lead, 1, most), .wanted = wanted};
    production->engine = engine;
    production->submitted = clock_seconds();
    production->first.delivery = delivery;
    list_init(&production->in_engine);
    return production;
}

static bool submit(struct production *production, size_t waiting, struct error *error) {
    struct engine *engine = production->engine;
    if (reserve_memory(engine, &production->job, waiting, production->first.delivery, error) &&
        pool_submit(engine->pool, &production->job, error))
        return true;
    list_remove(&production->in_engine);
    destroy(production);
    return false;
}

bool production_stream(struct engine *engine, struct product *product, struct delivery *delivery,
                       struct error *error) {
    struct production *production = create(engine, product, delivery, error);
    if (!production)
        return false;
    production->job.emit = pass_on;
    production->job.finish = finish_stream;
    delivery_attach(delivery, engine->pool, &production->job);
    return submit(production, DELIVERY_BACKLOG, error);
}

bool production_recall(struct engine *engine, const struct key *key, struct delivery *delivery) {
    struct blob *stored = cache_get(engine->cache, key);
    if (stored)
        deliver_stored(delivery, stored, (struct heading){.origin = ORIGIN_MEMORY});
    return stored != NULL;
}

static struct production *find_gathering(struct engine *engine, const struct key *key) {
    LIST_EACH (link, &engine->gatherings) {
        struct production *production = CONTAINER_OF(link, struct production, in_engine);
        if (key_equal(&production->job.product->key, key))
            return production;
    }
    return NULL;
}

static bool join_gathering(struct production *production, struct delivery *delivery,
                           struct error *error) {
    struct reader *reader = malloc(sizeof *reader);
    if (!reader)
        return error_no_memory(error);
    *reader = (struct reader){production->first.next, delivery};
    production->first.next = reader;
    production->engine->counters.merged++;
    return true;
}

static bool start_gathering(struct engine *engine, struct product *product,
                            struct delivery *delivery, struct error *error) {
    struct production *production = create(engine, product, delivery, error);
    if (!production)
        return false;
    production->job.shortcut = engine->disk ? recall_from_disk : NULL;
    production->job.emit = gather;
    production->job.finish = finish_gathering;
    list_append(&engine->gatherings, &production->in_engine);
    return submit(production, product->whole_size, error);
}

bool production_gather(struct engine *engine, struct product *product, struct delivery *delivery,
                       struct error *error) {
    pthread_mutex_lock(&engine->lock);
    struct production *equal = find_gathering(engine, &product->key);
    bool started = true;
    /* The cache is asked again, since an equal job may have finished since the caller asked. */
    if (equal || production_recall(engine, &product->key, delivery)) {
        started = !equal || join_gathering(equal, delivery, error);
        product_destroy(product);
    } else {
        started = start_gathering(engine, product, delivery, error);
    }
    pthread_mutex_unlock(&engine->lock);
    return started;
}
