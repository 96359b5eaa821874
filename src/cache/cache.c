#include "cache/cache.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/lru.h"

/* One result may take this share of the cache, so that it cannot push all the others out. */
enum { LARGEST_SHARE = 4 };

struct cache {
    pthread_mutex_t lock; /* guards `results` */
    struct lru results;
};

struct cache *cache_create(size_t limit, struct budget *overflow) {
    struct cache *cache = malloc(sizeof *cache);
    if (!cache || !lru_init(&cache->results, limit, overflow)) {
        free(cache);
        return NULL;
    }
    pthread_mutex_init(&cache->lock, NULL);
    return cache;
}

void cache_destroy(struct cache *cache) {
    if (!cache)
        return;
    lru_clear(&cache->results);
    pthread_mutex_destroy(&cache->lock);
    free(cache);
}

struct blob *cache_get(struct cache *cache, const struct key *key) {
    pthread_mutex_lock(&cache->lock);
    struct blob *result = lru_get(&cache->results, key);
    pthread_mutex_unlock(&cache->lock);
    return result;
}

bool cache_put(struct cache *cache, const struct key *key, struct blob *result) {
    pthread_mutex_lock(&cache->lock);
    bool kept = result->size <= cache->results.limit / LARGEST_SHARE &&
                lru_put(&cache->results, key, result);
    pthread_mutex_unlock(&cache->lock);
    return kept;
}

struct cache_stats cache_stats(struct cache *cache) {
    pthread_mutex_lock(&cache->lock);
    struct cache_stats stats = {cache->results.bytes, cache->results.count};
    pthread_mutex_unlock(&cache->lock);
    return stats;
}
