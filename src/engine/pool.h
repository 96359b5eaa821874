/* The workers, and the scheduling of jobs' parts over them.
 *
 * Jobs take turns a part at a time, so a long one never keeps a tile waiting for long, and one
 * whose reader has stalled holds no worker. A job runs only a few parts ahead of its last joined
 * one, which bounds its memory.
 *
 * One lock guards the queues and each job's schedule. Only a phase's count() runs under it, so
 * callers may hold their own locks when they call in.
 */
#pragma once

#include "base/budget.h"
#include "engine/counters.h"
#include "engine/job.h"

struct pool;

struct pool_config {
    int workers;
    size_t max_jobs; /* in each lane */
    struct memo_store *memos;
    struct budget *memory;
    struct counters *counters;
    const struct device *device; /* NULL if nothing will be drawn */
    /* Runs once on each worker before the pool counts as started. May be NULL. */
    worker_task *warm_up;
};

struct pool *pool_create(const struct pool_config *config, struct error *error);

/* Fails every job, refuses new ones, and waits for the workers to end. */
void pool_stop(struct pool *pool);
void pool_destroy(struct pool *pool);

/* It charges the job's memory, with `waiting` for the bytes that its owner will hold. On failure
 * the owner is never called. */
bool pool_submit(struct pool *pool, struct job *job, size_t waiting, struct charge *charge,
                 struct error *error);

/* The caller of these must know that the job has not finished. A held job starts no more parts. */
void pool_hold(struct pool *pool, struct job *job, bool held);
void pool_cancel(struct pool *pool, struct job *job);

size_t pool_job_count(struct pool *pool);
