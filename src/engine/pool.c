#include "engine/pool.h"

#include <assert.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

#include "base/clock.h"

/* A job younger than this does not ask whether its readers have left: asking costs a system call,
 * and takes a client that has only closed its sending side for one that has gone. */
#define PATIENCE 0.1

/* One client's downloads may hold half of the memory, or this much. */
#define LEAST_CLIENT_SHARE (64 * MIB)

enum { IDLE_SECONDS = 1 }; /* before a worker gives back what it keeps */

struct pool {
    struct pool_config config;
    pthread_t *threads;
    int thread_count;

    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t work_waiting, worker_started;
    struct link jobs;
    size_t job_count;
    struct turns turns;
    int computing;            /* threads that have a turn, less those that wait for the device */
    int long_steps;           /* that are running */
    size_t parts_with_memory; /* that was granted to a step */
    int started;
    struct error start_error;
    bool stopping;
};

/* The lane that a job should wait in, or LANE_COUNT if no worker could advance it now. */
static enum lane lane_of(const struct job *job) {
    if (schedule_is_over(&job->schedule))
        return job->standing.busy == 0 ? LANE_LIGHT : LANE_COUNT;
    const struct slot *slot = schedule_next(&job->schedule);
    if (!slot || (job->standing.starved && slot->piece.memory.bytes == 0))
        return LANE_COUNT;
    return slot->piece.wants_long ? LANE_LONG : job->standing.lane;
}

/* After any change to a job: puts it at the back of the right queue, unless it is in that. */
static void requeue(struct pool *pool, struct job *job) {
    struct standing *standing = &job->standing;
    enum lane lane = lane_of(job);
    if (!list_empty(&standing->in_queue) && lane == standing->queued)
        return;
    list_remove(&standing->in_queue);
    standing->queued = lane;
    if (lane == LANE_COUNT)
        return;
    list_append(&standing->client->queues[lane].ready, &standing->in_queue);
    pthread_cond_signal(&pool->work_waiting);
}

static void fail(struct job *job, const char *reason) {
    struct error error;
    error_set(&error, ERROR_BUSY, "%s", reason);
    schedule_fail(&job->schedule, &error);
}

/* A part that cannot have the memory that it wants waits, if another is going to give some back. */
static bool grant_memory(struct pool *pool, struct job *job, struct piece *piece) {
    struct budget *budget = pool->config.memory;
    if (piece->memory_wanted <= piece->memory.bytes)
        return true;
    assert(piece->memory.bytes == 0);
    bool is_alone =
        pool->job_count == 1 && budget->used <= job->standing.charged + job->plan->lent_size;
    if (charge_add(&piece->memory, budget, piece->memory_wanted,
                   is_alone ? HOLDING_ALONE : HOLDING_BRIEF)) {
        pool->parts_with_memory++;
        return true;
    }
    job->standing.starved = true;
    if (pool->parts_with_memory == 0) {
        budget_complain(budget, piece->memory_wanted);
        fail(job, NO_MEMORY_LEFT);
    }
    return false;
}

static void take_back_memory(struct pool *pool, struct piece *piece) {
    if (piece->memory.bytes == 0)
        return;
    charge_release(&piece->memory);
    pool->parts_with_memory--;
    LIST_EACH (link, &pool->jobs) {
        struct job *job = CONTAINER_OF(link, struct job, standing.in_pool);
        if (job->standing.starved) {
            job->standing.starved = false;
            requeue(pool, job);
        }
    }
}

static void account_for(struct counters *counters, struct job *job, const struct piece *piece) {
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        job->heading.seconds[stage] += piece->seconds[stage];
        if (piece->seconds[stage] > 0)
            histogram_add(&counters->stages[stage], piece->seconds[stage]);
    }
}

/* Whichever worker finds the next part made joins it, and any that follow it. */
static void join_made_parts(struct pool *pool, struct job *job) {
    for (struct slot *slot; !job->standing.joining && (slot = schedule_joinable(&job->schedule));) {
        const struct phase *phase = *job->schedule.phase;
        struct slot made = *slot;
        *slot = (struct slot){0};
        job->standing.joining = true;
        pthread_mutex_unlock(&pool->lock);

        struct error error;
        account_for(pool->config.counters, job, &made.piece);
        bool joined = job_join(job, phase, made.part, &made.piece, &error);

        pthread_mutex_lock(&pool->lock);
        job->standing.joining = false;
        if (joined)
            schedule_advance(&job->schedule, job);
        else
            schedule_fail(&job->schedule, &error);
        requeue(pool, job);
    }
}

static void run_step(struct pool *pool, struct job *job, struct slot *slot, struct worker *worker) {
    const struct phase *phase = *job->schedule.phase;
    schedule_start(&job->schedule, slot);
    struct piece piece = slot->piece;
    int is_long = piece.wants_long;
    pool->long_steps += is_long;
    requeue(pool, job);
    pthread_mutex_unlock(&pool->lock);

    struct error error;
    bool wanted = clock_seconds() - job->standing.submitted < PATIENCE || job->owner->wanted(job);
    bool stepped = wanted ? job_step(job, phase, slot->part, worker, &piece, &error)
                          : error_set(&error, ERROR_BUSY, "the client has left");
    pool->config.counters->samples += piece.samples;
    piece.samples = 0;

    pthread_mutex_lock(&pool->lock);
    pool->long_steps -= is_long;
    if (is_long)
        pthread_cond_signal(&pool->work_waiting);
    slot->piece = piece;
    slot->state = piece.unfinished ? SLOT_PAUSED : SLOT_MADE;
    job->standing.abandoned |= !wanted;
    if (!stepped)
        schedule_fail(&job->schedule, &error);
    else if (!piece.unfinished)
        take_back_memory(pool, &slot->piece);
    requeue(pool, job);
    join_made_parts(pool, job);
}

static void begin(struct pool *pool, struct job *job) {
    histogram_add(&pool->config.counters->queue_wait, clock_seconds() - job->standing.submitted);
    job->standing.begun = true;
    if (!job->owner->shortcut)
        return;
    pthread_mutex_unlock(&pool->lock);
    bool taken = job->owner->shortcut(job);
    pthread_mutex_lock(&pool->lock);
    if (taken) {
        job->results = 0;
        schedule_skip_all(&job->schedule);
    }
}

static void finish(struct pool *pool, struct job *job) {
    struct standing *standing = &job->standing;
    struct schedule *schedule = &job->schedule;
    bool failed = schedule->error.kind != ERROR_NONE;
    standing->busy = 1; /* so that a late hold or cancel cannot queue it again */
    list_remove(&standing->in_queue);
    list_remove(&standing->in_pool);
    for (size_t i = 0; i < schedule->lead; i++)
        take_back_memory(pool, &schedule->slots[i].piece);
    pool->config.counters->generated += failed ? 0 : job->results;
    pool->config.counters->abandoned += standing->abandoned;
    pool->job_count--;
    standing->client->jobs[standing->lane]--;
    standing->client->download_bytes -= standing->is_download ? standing->charged : 0;
    turns_forget_if_idle(standing->client);
    if (pool->stopping)
        pthread_cond_broadcast(&pool->work_waiting);
    pthread_mutex_unlock(&pool->lock);
    job->owner->finish(job, failed ? &schedule->error : NULL);
    pthread_mutex_lock(&pool->lock);
}

static void take_turn(struct pool *pool, struct queue *queue, enum lane lane,
                      struct worker *worker) {
    struct counters *counters = pool->config.counters;
    struct job *job = CONTAINER_OF(list_pop(&queue->ready), struct job, standing.in_queue);
    double start = clock_seconds();
    job->standing.busy++;
    if (!schedule_is_over(&job->schedule) && !job->standing.begun)
        begin(pool, job);
    struct slot *slot = schedule_is_over(&job->schedule) ? NULL : schedule_next(&job->schedule);
    if (slot && grant_memory(pool, job, &slot->piece))
        run_step(pool, job, slot, worker);
    job->standing.busy--;
    double seconds = clock_lap(&start);
    histogram_add(lane == LANE_LONG ? &counters->long_steps : &counters->short_steps, seconds);
    turns_spend(&pool->turns, queue, seconds);
    if (schedule_is_over(&job->schedule) && job->standing.busy == 0)
        finish(pool, job);
    else
        requeue(pool, job);
}

/* Returns whether the worker has rested. */
static bool await_work(struct pool *pool, struct worker *worker, bool rested) {
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    until.tv_sec += rested ? 3600 : IDLE_SECONDS;
    if (pthread_cond_clockwait(&pool->work_waiting, &pool->lock, CLOCK_MONOTONIC, &until) == 0 ||
        rested)
        return rested;
    pthread_mutex_unlock(&pool->lock);
    worker_rest(worker);
    pthread_mutex_lock(&pool->lock);
    return true;
}

static void serve_jobs(struct pool *pool, struct worker *worker) {
    bool rested = false;
    while (!pool->stopping || !list_empty(&pool->jobs)) {
        enum lane lane;
        struct queue *queue =
            pool->computing < pool->config.workers
                ? turns_next(&pool->turns, pool->long_steps < pool->config.long_workers, &lane)
                : NULL;
        if (queue) {
            pool->computing++;
            take_turn(pool, queue, lane, worker);
            pool->computing--;
        }
        rested = !queue && await_work(pool, worker, rested);
    }
}

/* A worker that comes back goes on at once, though another may still be in its place. */
static void make_way(void *context, bool is_waiting) {
    struct pool *pool = context;
    pthread_mutex_lock(&pool->lock);
    pool->computing += is_waiting ? -1 : 1;
    if (is_waiting)
        pthread_cond_signal(&pool->work_waiting);
    pthread_mutex_unlock(&pool->lock);
}

static void *work(void *context) {
    struct pool *pool = context;
    const struct pool_config *config = &pool->config;
    struct worker worker;
    struct error error;
    pthread_setname_np(pthread_self(), "worker");
    bool equipped = worker_init(&worker, config->memos, config->device, &error) &&
                    (!config->warm_up || config->warm_up(&worker, &error));
    worker.make_way = config->stand_ins > 0 ? make_way : NULL;
    worker.pool = pool;

    pthread_mutex_lock(&pool->lock);
    pool->started++;
    pthread_cond_signal(&pool->worker_started);
    if (equipped)
        serve_jobs(pool, &worker);
    else
        pool->start_error = error;
    pthread_mutex_unlock(&pool->lock);
    worker_clear(&worker);
    return NULL;
}

static bool start_workers(struct pool *pool, struct error *error) {
    for (; pool->thread_count < pool->config.workers + pool->config.stand_ins;
         pool->thread_count++) {
        errno = pthread_create(&pool->threads[pool->thread_count], NULL, work, pool);
        if (errno != 0)
            return error_system(error, "cannot start a worker");
    }
    pthread_mutex_lock(&pool->lock);
    while (pool->started < pool->thread_count)
        pthread_cond_wait(&pool->worker_started, &pool->lock);
    *error = pool->start_error;
    pthread_mutex_unlock(&pool->lock);
    return error->kind == ERROR_NONE;
}

struct pool *pool_create(const struct pool_config *config, struct error *error) {
    struct pool *pool = calloc(1, sizeof *pool);
    if (!pool) {
        error_no_memory(error);
        return NULL;
    }
    pool->config = *config;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->work_waiting, NULL);
    pthread_cond_init(&pool->worker_started, NULL);
    list_init(&pool->jobs);
    turns_init(&pool->turns);
    pool->threads =
        calloc((size_t)config->workers + (size_t)config->stand_ins, sizeof *pool->threads);
    if (pool->threads ? start_workers(pool, error) : error_no_memory(error))
        return pool;
    pool_destroy(pool);
    return NULL;
}

static void cancel(struct pool *pool, struct job *job, const char *reason) {
    /* A reader that has had its last byte may leave before the join that sent it has returned. */
    if (!schedule_is_over(&job->schedule) &&
        !(job->standing.joining && schedule_is_at_last_part(&job->schedule))) {
        fail(job, reason);
        requeue(pool, job);
    }
}

void pool_stop(struct pool *pool) {
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    LIST_EACH (link, &pool->jobs) {
        cancel(pool, CONTAINER_OF(link, struct job, standing.in_pool),
               "the server is shutting down");
    }
    pthread_cond_broadcast(&pool->work_waiting);
    pthread_mutex_unlock(&pool->lock);
    for (; pool->thread_count > 0; pool->thread_count--)
        pthread_join(pool->threads[pool->thread_count - 1], NULL);
}

void pool_destroy(struct pool *pool) {
    if (!pool)
        return;
    pool_stop(pool);
    pthread_cond_destroy(&pool->worker_started);
    pthread_cond_destroy(&pool->work_waiting);
    pthread_mutex_destroy(&pool->lock);
    free(pool->threads);
    free(pool);
}

static bool admit(struct pool *pool, struct job *job, struct charge *charge, struct error *error) {
    struct standing *standing = &job->standing;
    struct client *client = standing->client;
    struct budget *budget = pool->config.memory;
    size_t bytes = standing->charged, share = MAX(budget->limit / 2, LEAST_CLIENT_SHARE);
    if (pool->stopping)
        return error_set(error, ERROR_BUSY, "the server is shutting down");
    if (client->jobs[standing->lane] >= pool->config.max_jobs)
        return error_set(error, ERROR_BUSY, "the queue is full");
    if (standing->is_download && client->download_bytes > 0 &&
        client->download_bytes + bytes > share)
        return error_set(error, ERROR_BUSY,
                         "this client's downloads hold all of its share of the memory");
    if (!charge_add(charge, budget, bytes,
                    standing->is_download ? HOLDING_LASTING : HOLDING_BRIEF)) {
        budget_complain(budget, standing->is_download ? 0 : bytes);
        return error_set(error, ERROR_BUSY, NO_MEMORY_LEFT);
    }
    client->jobs[standing->lane]++;
    client->download_bytes += standing->is_download ? bytes : 0;
    pool->job_count++;
    list_append(&pool->jobs, &standing->in_pool);
    requeue(pool, job);
    return true;
}

bool pool_submit(struct pool *pool, struct job *job, uint64_t client, struct charge *charge,
                 struct error *error) {
    struct standing *standing = &job->standing;
    size_t lead = job_lead(job, pool->config.workers);
    if (!schedule_init(&job->schedule, job, job->plan->type->phases, lead))
        return error_no_memory(error);
    job->memos = pool->config.memos;
    standing->lane = turns_lane_for(job->plan->seconds);
    standing->is_download = job_size(job) > LARGEST_SMALL_RESULT;
    standing->charged = job_memory(job, lead);
    standing->submitted = clock_seconds();
    list_init(&standing->in_queue);

    pthread_mutex_lock(&pool->lock);
    standing->client = turns_client(&pool->turns, client);
    bool admitted = standing->client ? admit(pool, job, charge, error) : error_no_memory(error);
    if (standing->client && !admitted)
        turns_forget_if_idle(standing->client);
    pthread_mutex_unlock(&pool->lock);
    return admitted;
}

void pool_hold(struct pool *pool, struct job *job, bool held) {
    pthread_mutex_lock(&pool->lock);
    job->schedule.held = held;
    requeue(pool, job);
    pthread_mutex_unlock(&pool->lock);
}

void pool_cancel(struct pool *pool, struct job *job) {
    pthread_mutex_lock(&pool->lock);
    cancel(pool, job, "the client has left");
    pthread_mutex_unlock(&pool->lock);
}

size_t pool_job_count(struct pool *pool) {
    pthread_mutex_lock(&pool->lock);
    size_t count = pool->job_count;
    pthread_mutex_unlock(&pool->lock);
    return count;
}
