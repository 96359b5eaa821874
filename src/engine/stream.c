#include "engine/stream.h"

#include <stdlib.h>

struct stream {
    struct job job;
    struct delivery *delivery;
    struct sizes *sizes;
};

static struct delivery *delivery_of(struct job *job) {
    return CONTAINER_OF(job, struct stream, job)->delivery;
}

static void destroy(struct job *job) {
    job_clear(job);
    free(CONTAINER_OF(job, struct stream, job));
}

static bool is_wanted(struct job *job) {
    return delivery_wanted(delivery_of(job));
}

static bool emit(struct job *job, struct blob *bytes, struct error *error) {
    return delivery_push(delivery_of(job), &job->heading, slice_of(bytes), error);
}

static void finish(struct job *job, const struct error *error) {
    if (!error && !job->plan->has_parts)
        sizes_put(CONTAINER_OF(job, struct stream, job)->sizes, &job->plan->key, job->emitted);
    if (error)
        delivery_fail(delivery_of(job), error);
    else
        delivery_end(delivery_of(job), &job->heading, slice_of(NULL));
    destroy(job);
}

bool stream_start(struct pool *pool, struct sizes *sizes, const struct plan *plan,
                  struct byte_span wanted, struct delivery *delivery, struct error *error) {
    static const struct job_owner owner = {DELIVERY_BACKLOG, NULL, is_wanted, emit, finish};
    struct stream *stream = malloc(sizeof *stream);
    if (!stream)
        return error_no_memory(error);
    stream->delivery = delivery;
    stream->sizes = sizes;
    delivery_attach(delivery, pool, &stream->job);
    if (job_init(&stream->job, plan, wanted, &owner, error) &&
        pool_submit(pool, &stream->job, delivery_client(delivery), delivery_charge(delivery),
                    error))
        return true;
    destroy(&stream->job);
    return false;
}
