#include "engine/delivery.h"

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>

struct parcel {
    struct link link;
    struct slice slice;
};

struct delivery {
    struct listener listener;
    struct charge charge;

    pthread_mutex_t lock; /* guards all below; taken before the pool's */
    struct pool *pool;
    struct job *job; /* NULL unless a job is running for this reader alone */
    struct link parcels;
    struct slice last; /* comes after the parcels */
    size_t backlog;
    bool has_heading, asleep, holding, ended, closed;
    struct heading heading;
    struct error error;
};

struct delivery *delivery_create(const struct listener *listener) {
    struct delivery *delivery = calloc(1, sizeof *delivery);
    if (!delivery)
        return NULL;
    delivery->listener = *listener;
    pthread_mutex_init(&delivery->lock, NULL);
    list_init(&delivery->parcels);
    return delivery;
}

static struct slice take(struct delivery *delivery) {
    struct slice slice = delivery->last;
    if (list_empty(&delivery->parcels)) {
        delivery->last = (struct slice){0};
        return slice;
    }
    struct parcel *parcel = CONTAINER_OF(list_pop(&delivery->parcels), struct parcel, link);
    slice = parcel->slice;
    delivery->backlog -= slice.size;
    free(parcel);
    return slice;
}

static bool has_bytes(const struct delivery *delivery) {
    return !list_empty(&delivery->parcels) || delivery->last.blob;
}

static void unlock_and_free_if_done(struct delivery *delivery) {
    bool done = delivery->ended && delivery->closed;
    pthread_mutex_unlock(&delivery->lock);
    if (!done)
        return;
    while (has_bytes(delivery))
        blob_release(take(delivery).blob);
    charge_release(&delivery->charge);
    pthread_mutex_destroy(&delivery->lock);
    free(delivery);
}

static void pace(struct delivery *delivery) {
    bool behind = delivery->backlog >= DELIVERY_BACKLOG;
    if (delivery->job && behind != delivery->holding)
        pool_hold(delivery->pool, delivery->job, behind);
    delivery->holding = behind;
}

static enum delivery_state state_of(const struct delivery *delivery) {
    if (delivery->error.kind != ERROR_NONE)
        return DELIVERY_FAILED;
    if (has_bytes(delivery))
        return DELIVERY_READY;
    return delivery->ended ? DELIVERY_ENDED : DELIVERY_WAITING;
}

enum delivery_state delivery_poll(struct delivery *delivery, struct slice *next) {
    pthread_mutex_lock(&delivery->lock);
    enum delivery_state state = state_of(delivery);
    if (state == DELIVERY_READY && next) {
        *next = take(delivery);
        pace(delivery);
    } else if (state == DELIVERY_WAITING) {
        delivery->asleep = true;
        if (delivery->listener.sleep)
            delivery->listener.sleep(delivery->listener.context);
    }
    pthread_mutex_unlock(&delivery->lock);
    return state;
}

const struct heading *delivery_heading(const struct delivery *delivery) {
    return &delivery->heading;
}

const struct error *delivery_error(const struct delivery *delivery) {
    return &delivery->error;
}

void delivery_close(struct delivery *delivery) {
    if (!delivery)
        return;
    pthread_mutex_lock(&delivery->lock);
    assert(!delivery->closed);
    delivery->closed = true;
    if (delivery->job)
        pool_cancel(delivery->pool, delivery->job);
    unlock_and_free_if_done(delivery);
}

void delivery_attach(struct delivery *delivery, struct pool *pool, struct job *job) {
    delivery->pool = pool;
    delivery->job = job;
}

struct charge *delivery_charge(struct delivery *delivery) {
    return &delivery->charge;
}

uint64_t delivery_client(const struct delivery *delivery) {
    return delivery->listener.client;
}

bool delivery_wanted(struct delivery *delivery) {
    const struct listener *listener = &delivery->listener;
    pthread_mutex_lock(&delivery->lock);
    /* A reader that is awake notices for itself. */
    bool gone = delivery->closed ||
                (delivery->asleep && listener->gone && listener->gone(listener->context));
    pthread_mutex_unlock(&delivery->lock);
    return !gone;
}

static void announce(struct delivery *delivery, const struct heading *heading) {
    if (heading && !delivery->has_heading) {
        delivery->heading = *heading;
        delivery->has_heading = true;
    }
    if (delivery->asleep)
        delivery->listener.wake(delivery->listener.context);
    delivery->asleep = false;
}

bool delivery_push(struct delivery *delivery, const struct heading *heading, struct slice slice,
                   struct error *error) {
    struct parcel *parcel = malloc(sizeof *parcel);
    if (!parcel) {
        blob_release(slice.blob);
        return error_no_memory(error);
    }
    parcel->slice = slice;
    pthread_mutex_lock(&delivery->lock);
    list_append(&delivery->parcels, &parcel->link);
    delivery->backlog += slice.size;
    pace(delivery);
    announce(delivery, heading);
    pthread_mutex_unlock(&delivery->lock);
    return true;
}

static void end_and_unlock(struct delivery *delivery, const struct heading *heading) {
    assert(!delivery->ended);
    delivery->ended = true;
    delivery->job = NULL;
    announce(delivery, heading);
    unlock_and_free_if_done(delivery);
}

void delivery_end(struct delivery *delivery, const struct heading *heading, struct slice last) {
    pthread_mutex_lock(&delivery->lock);
    delivery->last = last;
    end_and_unlock(delivery, heading);
}

void delivery_fail(struct delivery *delivery, const struct error *error) {
    pthread_mutex_lock(&delivery->lock);
    delivery->error = *error;
    end_and_unlock(delivery, NULL);
}
