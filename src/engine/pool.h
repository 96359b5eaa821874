/* The workers, and the scheduling of products' parts over them.
 *
 * Jobs take turns a part at a time, so a long one never keeps a tile waiting for long, and one
 * whose reader has stalled holds no worker. A job runs only a few parts ahead of its last joined
 * one, which bounds its memory.
 *
 * One lock guards the queues and each job's private fields. No callback runs under it, so callers
 * may hold their own locks when they call in.
 */
#pragma once

#include "base/list.h"
#include "engine/product.h"

struct job {
    struct product *product;
    size_t lead; /* how many parts may be under way or waiting to be joined */

    /* First of all, on a worker: true ends the job with nothing to make. May be NULL. */
    bool (*shortcut)(struct job *job);
    /* Before each part: false abandons the job. */
    bool (*wanted)(struct job *job);
    /* After each join, in order. It may take the piece's bytes. */
    bool (*emit)(struct job *job, struct piece *piece, struct error *error);
    /* Last of all, exactly once. `error` is NULL on success. The pool has let go of the job. */
    void (*finish)(struct job *job, const struct error *error);

    /* Private. */
    struct link in_pool, in_queue;
    const struct phase *const *phase;
    size_t parts, started, joined;
    int busy; /* workers inside this job */
    bool joining, held;
    struct slot *slots;
    struct error error;
};

struct pool;

struct pool_config {
    int workers;
    size_t max_jobs; /* in each lane */
    struct memo_store *memos;
    const struct device *device; /* NULL if nothing will be drawn */
    /* Runs once on each worker before the pool counts as started. May be NULL. */
    bool (*warm_up)(struct worker *worker, struct error *error);
};

struct pool *pool_create(const struct pool_config *config, struct error *error);

/* Fails every job, refuses new ones, and waits for the workers to end. */
void pool_stop(struct pool *pool);
void pool_destroy(struct pool *pool);

/* On failure no callback is ever called. */
bool pool_submit(struct pool *pool, struct job *job, struct error *error);

/* The caller of these must know that the job has not finished. A held job starts no more parts. */
void pool_hold(struct pool *pool, struct job *job, bool held);
void pool_cancel(struct pool *pool, struct job *job);

size_t pool_job_count(struct pool *pool);
