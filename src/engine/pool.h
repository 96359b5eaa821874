/* The workers, and the running of jobs on them a step at a time.
 *
 * turns.h says whose step is next. Long steps never take every worker, so a tile waits for one
 * short step at most. A job whose reader has stalled holds no worker. A job runs only a few parts
 * ahead of its last joined one, which bounds its memory.
 *
 * While a worker waits for a GPU to draw and hand back its picture, another thread takes the next
 * step in its place. So both the cores and the GPU have work, and the cores are not overfilled.
 *
 * One lock guards the queues and each job's schedule. Only a phase's count() runs under it, so
 * callers may hold their own locks when they call in.
 */
#pragma once

#include "engine/counters.h"
#include "engine/job.h"

struct pool;

struct pool_config {
    int workers;
    int stand_ins;    /* more threads, to use the cores of those that wait for the device */
    int long_workers; /* how many may be on long steps at once */
    size_t max_jobs;  /* of each client, in each lane */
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

/* Adds the job's memory to `charge`. On failure its owner is never called. */
bool pool_submit(struct pool *pool, struct job *job, uint64_t client, struct charge *charge,
                 struct error *error);

/* The caller of these must know that the job has not finished. A held job starts no more parts. */
void pool_hold(struct pool *pool, struct job *job, bool held);
void pool_cancel(struct pool *pool, struct job *job);

size_t pool_job_count(struct pool *pool);
