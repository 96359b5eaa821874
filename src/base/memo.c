#include "base/memo.h"

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>

#include "base/lru.h"
#include "base/util.h"

/* Of the store, so that a great many quick memos cannot push out the slow ones. */
#define QUICK_SHARE 0.25

struct memo_store {
    pthread_mutex_t lock; /* guards everything here, and the listed computations */
    pthread_cond_t changed;
    size_t limit;
    struct lru kept[MEMO_PACES]; /* the slow have what the quick leave */
    struct link computations;
    size_t computed;
};

/* Lives on the computing thread's stack, which waits for its followers to take the result. They
 * get it from here because a store that is too small would not keep it for them. */
struct computation {
    struct link link;
    const struct key *key;
    struct blob *result;
    bool done, in_a_hurry;
    int followers;
};

struct memo_store *memo_store_create(size_t limit) {
    struct memo_store *store = calloc(1, sizeof *store);
    if (!store || !lru_init(&store->kept[MEMO_SLOW], limit, NULL)) {
        free(store);
        return NULL;
    }
    if (!lru_init(&store->kept[MEMO_QUICK], (size_t)(QUICK_SHARE * (double)limit), NULL)) {
        lru_clear(&store->kept[MEMO_SLOW]);
        free(store);
        return NULL;
    }
    store->limit = limit;
    pthread_mutex_init(&store->lock, NULL);
    pthread_cond_init(&store->changed, NULL);
    list_init(&store->computations);
    return store;
}

void memo_store_destroy(struct memo_store *store) {
    if (!store)
        return;
    lru_clear(&store->kept[MEMO_QUICK]);
    lru_clear(&store->kept[MEMO_SLOW]);
    pthread_cond_destroy(&store->changed);
    pthread_mutex_destroy(&store->lock);
    free(store);
}

static struct computation *find_computation(struct memo_store *store, const struct key *key) {
    LIST_EACH (link, &store->computations) {
        struct computation *computation = CONTAINER_OF(link, struct computation, link);
        if (key_equal(computation->key, key))
            return computation;
    }
    return NULL;
}

static struct blob *follow(struct memo_store *store, struct computation *computation) {
    computation->followers++;
    while (!computation->done)
        pthread_cond_wait(&store->changed, &store->lock);
    computation->followers--;
    pthread_cond_broadcast(&store->changed);
    return computation->result ? blob_retain(computation->result) : NULL;
}

static void keep(struct memo_store *store, const struct key *key, enum memo_pace pace,
                 struct blob *memo) {
    lru_put(&store->kept[pace], key, memo);
    lru_set_limit(&store->kept[MEMO_SLOW], store->limit - store->kept[MEMO_QUICK].bytes);
}

static struct blob *lead(struct memos *memos, const struct key *key, enum memo_pace pace,
                         memo_compute *compute, const void *context) {
    struct memo_store *store = memos->store;
    struct computation computation = {.key = key, .in_a_hurry = memos->in_a_hurry};
    list_append(&store->computations, &computation.link);
    pthread_mutex_unlock(&store->lock);
    struct blob *result = compute(context);
    pthread_mutex_lock(&store->lock);

    if (result)
        keep(store, key, pace, result);
    store->computed += result != NULL;
    computation.result = result;
    computation.done = true;
    list_remove(&computation.link);
    pthread_cond_broadcast(&store->changed);
    while (computation.followers > 0)
        pthread_cond_wait(&store->changed, &store->lock);
    return result;
}

/* A computation that is in a hurry ends soon, though perhaps with nothing. */
static struct blob *obtain(struct memos *memos, const struct key *key, enum memo_pace pace,
                           memo_compute *compute, const void *context) {
    for (;;) {
        struct blob *memo = lru_get(&memos->store->kept[pace], key);
        if (memo)
            return memo;
        struct computation *running = find_computation(memos->store, key);
        if (memos->in_a_hurry && (running ? !running->in_a_hurry : pace == MEMO_SLOW)) {
            memos->put_off = true;
            return NULL;
        }
        if (!running)
            return lead(memos, key, pace, compute, context);
        if ((memo = follow(memos->store, running)))
            return memo;
    }
}

struct blob *memo_get(struct memos *memos, const struct key *key, enum memo_pace pace,
                      memo_compute *compute, const void *context) {
    pthread_mutex_lock(&memos->store->lock);
    struct blob *memo = obtain(memos, key, pace, compute, context);
    pthread_mutex_unlock(&memos->store->lock);
    return memo;
}

bool memo_recall(struct memo_store *store, const struct key *key, void *bytes, size_t size) {
    pthread_mutex_lock(&store->lock);
    struct blob *memo = lru_get(&store->kept[MEMO_SLOW], key);
    pthread_mutex_unlock(&store->lock);
    if (!memo)
        return false;
    assert(memo->size == size);
    memcpy(bytes, memo->bytes, size);
    blob_release(memo);
    return true;
}

void memo_keep(struct memo_store *store, const struct key *key, const void *bytes, size_t size) {
    struct blob *memo = NULL;
    if (!blob_append(&memo, bytes, size))
        return;
    pthread_mutex_lock(&store->lock);
    keep(store, key, MEMO_SLOW, memo);
    pthread_mutex_unlock(&store->lock);
    blob_release(memo);
}

struct memo_stats memo_stats(struct memo_store *store) {
    pthread_mutex_lock(&store->lock);
    struct memo_stats stats = {.bytes =
                                   store->kept[MEMO_QUICK].bytes + store->kept[MEMO_SLOW].bytes,
                               .computed = store->computed};
    pthread_mutex_unlock(&store->lock);
    return stats;
}
