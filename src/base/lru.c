#include "base/lru.h"

#include <stdlib.h>

#include "base/util.h"

enum {
    BYTES_PER_BUCKET = 4096, /* even the smallest results then chain about ten deep */
    ALLOCATOR_OVERHEAD = 32,
};

struct lru_entry {
    struct link by_age;
    struct lru_entry *next_in_bucket;
    struct blob *blob;
    struct key key;
};

static size_t weight(const struct blob *blob) {
    return sizeof(struct lru_entry) + sizeof *blob + blob->capacity + ALLOCATOR_OVERHEAD;
}

static struct lru_entry **bucket_of(const struct lru *lru, const struct key *key) {
    return &lru->buckets[key->words[0] % lru->bucket_count];
}

static struct lru_entry *find(const struct lru *lru, const struct key *key) {
    struct lru_entry *entry = *bucket_of(lru, key);
    while (entry && !key_equal(&entry->key, key))
        entry = entry->next_in_bucket;
    return entry;
}

static void drop_oldest(struct lru *lru) {
    struct lru_entry *entry = CONTAINER_OF(list_pop(&lru->by_age), struct lru_entry, by_age);
    struct lru_entry **place = bucket_of(lru, &entry->key);
    while (*place != entry)
        place = &(*place)->next_in_bucket;
    *place = entry->next_in_bucket;
    lru->bytes -= weight(entry->blob);
    lru->count--;
    blob_release(entry->blob);
    free(entry);
}

static void renew(struct lru *lru, struct lru_entry *entry) {
    list_remove(&entry->by_age);
    list_append(&lru->by_age, &entry->by_age);
}

static bool may_drop(struct lru *lru, struct blob *blob) {
    return blob->references == 1 || (lru->overflow && charge_add(&blob->charge, lru->overflow,
                                                                 weight(blob), HOLDING_LASTING));
}

static bool make_room(struct lru *lru, size_t bytes) {
    for (size_t left = lru->count; left > 0 && lru->bytes + bytes > lru->limit; left--) {
        struct lru_entry *oldest = CONTAINER_OF(lru->by_age.next, struct lru_entry, by_age);
        if (may_drop(lru, oldest->blob))
            drop_oldest(lru);
        else
            renew(lru, oldest);
    }
    bool fits = lru->bytes + bytes <= lru->limit;
    if (!fits && lru->overflow)
        budget_complain(lru->overflow, bytes);
    return fits;
}

bool lru_init(struct lru *lru, size_t limit, struct budget *overflow) {
    *lru = (struct lru){
        .limit = limit, .overflow = overflow, .bucket_count = limit / BYTES_PER_BUCKET + 1};
    list_init(&lru->by_age);
    lru->buckets = calloc(lru->bucket_count, sizeof(struct lru_entry *));
    return lru->buckets != NULL;
}

void lru_clear(struct lru *lru) {
    while (lru->count > 0)
        drop_oldest(lru);
    free(lru->buckets);
    lru->buckets = NULL;
}

struct blob *lru_get(struct lru *lru, const struct key *key) {
    struct lru_entry *entry = find(lru, key);
    if (!entry)
        return NULL;
    renew(lru, entry);
    return blob_retain(entry->blob);
}

void lru_set_limit(struct lru *lru, size_t limit) {
    lru->limit = limit;
    make_room(lru, 0);
}

bool lru_put(struct lru *lru, const struct key *key, struct blob *blob) {
    size_t bytes = weight(blob);
    if (bytes > lru->limit || find(lru, key) || !make_room(lru, bytes))
        return false;
    struct lru_entry *entry = malloc(sizeof *entry);
    if (!entry)
        return false;
    struct lru_entry **bucket = bucket_of(lru, key);
    entry->next_in_bucket = *bucket;
    entry->blob = blob_retain(blob);
    entry->key = *key;
    *bucket = entry;
    list_append(&lru->by_age, &entry->by_age);
    lru->bytes += bytes;
    lru->count++;
    return true;
}
