#include "engine/store.h"

#include <assert.h>
#include <stdlib.h>

/* Estimated, for a byte. What is made in less would cost nearly as much again to store on disk. */
#define WORTH_STORING_SECONDS 3e-8

struct reader {
    struct reader *next;
    struct delivery *delivery;
};

struct gathering {
    struct job job;
    struct store *store;
    struct link in_store;
    struct reader first; /* and those that joined it */
    struct blob *stored;
    struct charge charge;
};

void store_init(struct store *store) {
    pthread_mutex_init(&store->lock, NULL);
    list_init(&store->gatherings);
}

void store_clear(struct store *store) {
    assert(list_empty(&store->gatherings));
    pthread_mutex_destroy(&store->lock);
}

/* Takes over one reference to the stored result. */
static void deliver(struct delivery *delivery, struct blob *stored, struct heading heading) {
    assert(stored->size >= sizeof heading.facts);
    struct slice bytes = {stored, 0, stored->size - sizeof heading.facts};
    memcpy(&heading.facts, stored->bytes + bytes.size, sizeof heading.facts);
    heading.size = (int64_t)bytes.size;
    heading.whole = true;
    delivery_end(delivery, &heading, bytes);
}

bool store_recall(struct store *store, const struct key *key, struct delivery *delivery) {
    struct blob *stored = cache_get(store->cache, key);
    if (stored)
        deliver(delivery, stored, (struct heading){.origin = ORIGIN_MEMORY});
    return stored != NULL;
}

int64_t store_size_of(struct store *store, const struct key *key) {
    struct blob *stored = cache_get(store->cache, key);
    size_t size = stored ? stored->size - sizeof(struct facts) : sizes_get(store->sizes, key);
    blob_release(stored);
    return size > 0 ? (int64_t)size : SIZE_UNKNOWN;
}

static struct gathering *gathering_of(struct job *job) {
    return CONTAINER_OF(job, struct gathering, job);
}

static void destroy(struct gathering *gathering) {
    job_clear(&gathering->job);
    blob_release(gathering->stored);
    charge_release(&gathering->charge);
    free(gathering);
}

/* NULL for a result that is too cheap for it. */
static struct disk *disk_for(const struct gathering *gathering) {
    const struct plan *plan = gathering->job.plan;
    bool is_worth_it =
        plan->seconds + plan->setup >= WORTH_STORING_SECONDS * (double)plan->total_size;
    return is_worth_it ? gathering->store->disk : NULL;
}

static bool recall_from_disk(struct job *job) {
    struct gathering *gathering = gathering_of(job);
    gathering->stored = disk_get(disk_for(gathering), &job->plan->key);
    if (gathering->stored)
        job->heading.origin = ORIGIN_DISK;
    return gathering->stored != NULL;
}

static bool is_wanted(struct job *job) {
    struct gathering *gathering = gathering_of(job);
    pthread_mutex_lock(&gathering->store->lock);
    struct reader *reader = &gathering->first;
    while (reader && !delivery_wanted(reader->delivery))
        reader = reader->next;
    if (!reader)
        list_remove(&gathering->in_store); /* so that no newcomer joins a doomed job */
    pthread_mutex_unlock(&gathering->store->lock);
    return reader != NULL;
}

/* The first piece becomes the result, so one that has no other is never copied. */
static bool collect(struct job *job, struct blob *bytes, struct error *error) {
    struct blob **stored = &gathering_of(job)->stored;
    if (!*stored) {
        *stored = bytes;
        size_t expected =
            job->heading.size == SIZE_UNKNOWN ? bytes->size : (size_t)job->heading.size;
        return blob_reserve(stored, expected + sizeof(struct facts)) || error_no_memory(error);
    }
    bool added = blob_append(stored, bytes->bytes, bytes->size);
    blob_release(bytes);
    return added || error_no_memory(error);
}

/* A result that the cache will not take keeps its charge for as long as anyone is reading it. */
static bool keep(struct gathering *gathering, struct error *error) {
    const struct job *job = &gathering->job;
    struct blob **stored = &gathering->stored;
    if (job->heading.origin == ORIGIN_MADE &&
        !blob_append(stored, &job->heading.facts, sizeof job->heading.facts))
        return error_no_memory(error);
    blob_shrink(stored);
    if (!job->plan->has_parts)
        sizes_put(gathering->store->sizes, &job->plan->key, (*stored)->size - sizeof(struct facts));
    if (!cache_put(gathering->store->cache, &job->plan->key, *stored)) {
        charge_reduce(&gathering->charge, (*stored)->capacity);
        (*stored)->charge = gathering->charge;
        gathering->charge = (struct charge){0};
    }
    return true;
}

static void answer_readers(struct gathering *gathering, const struct error *error) {
    for (struct reader *reader = &gathering->first, *next; reader; reader = next) {
        next = reader->next;
        if (error)
            delivery_fail(reader->delivery, error);
        else
            deliver(reader->delivery, blob_retain(gathering->stored), gathering->job.heading);
        if (reader != &gathering->first)
            free(reader);
    }
}

static void finish(struct job *job, const struct error *error) {
    struct gathering *gathering = gathering_of(job);
    struct store *store = gathering->store;
    struct error unkept;
    if (!error && !keep(gathering, &unkept))
        error = &unkept;
    /* Only now, so that a newcomer finds the result in one place or the other. */
    pthread_mutex_lock(&store->lock);
    list_remove(&gathering->in_store);
    pthread_mutex_unlock(&store->lock);
    answer_readers(gathering, error);
    /* Last, so that no reader waits for the disk. */
    if (!error && job->heading.origin == ORIGIN_MADE)
        disk_put(disk_for(gathering), &job->plan->key, gathering->stored);
    destroy(gathering);
}

static bool start(struct store *store, const struct plan *plan, struct delivery *delivery,
                  struct error *error) {
    static const struct job_owner owner = {LARGEST_SMALL_RESULT, recall_from_disk, is_wanted,
                                           collect, finish};
    struct gathering *gathering = calloc(1, sizeof *gathering);
    if (!gathering)
        return error_no_memory(error);
    gathering->store = store;
    gathering->first.delivery = delivery;
    list_append(&store->gatherings, &gathering->in_store);
    if (job_init(&gathering->job, plan, (struct byte_span){0, plan->size}, &owner, error) &&
        pool_submit(store->pool, &gathering->job, delivery_client(delivery), &gathering->charge,
                    error))
        return true;
    list_remove(&gathering->in_store);
    destroy(gathering);
    return false;
}

static struct gathering *find(struct store *store, const struct key *key) {
    LIST_EACH (link, &store->gatherings) {
        struct gathering *gathering = CONTAINER_OF(link, struct gathering, in_store);
        if (key_equal(&gathering->job.plan->key, key))
            return gathering;
    }
    return NULL;
}

static bool join(struct gathering *gathering, struct delivery *delivery, struct error *error) {
    struct reader *reader = malloc(sizeof *reader);
    if (!reader)
        return error_no_memory(error);
    *reader = (struct reader){gathering->first.next, delivery};
    gathering->first.next = reader;
    gathering->store->counters->merged++;
    return true;
}

bool store_gather(struct store *store, const struct plan *plan, struct delivery *delivery,
                  struct error *error) {
    pthread_mutex_lock(&store->lock);
    struct gathering *equal = find(store, &plan->key);
    /* The cache is asked again, since an equal job may have finished since the caller asked. */
    bool started =
        equal ? join(equal, delivery, error)
              : store_recall(store, &plan->key, delivery) || start(store, plan, delivery, error);
    pthread_mutex_unlock(&store->lock);
    return started;
}
