#include "engine/pool.h"

#include <assert.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

#include "base/clock.h"

/* How many bytes of pieces one job may have under way. */
#define LEAD_BYTES (16 * MIB)

/* A job younger than this does not ask whether its readers have left: asking costs a system call,
 * and takes a client that has only closed its sending side for one that has gone. */
#define PATIENCE 0.1

/* This share of the memory is for tiles alone, so that downloads cannot shut them out. */
enum { QUICK_SHARE = 4 };

/* Quick jobs go first, but after this many in a row the other lanes get a turn. */
enum { QUICK_RUN = 16 };

struct slot {
    struct piece piece;
    bool ready;
};

struct pool {
    struct pool_config config;
    pthread_t *threads;
    int thread_count;

    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t work_waiting, worker_started;
    struct link jobs;
    struct link queues[LANE_COUNT]; /* the jobs that a worker could advance now */
    size_t job_counts[LANE_COUNT];
    int heavy_running, quick_run;
    bool heavy_went_last;
    int started;
    struct error start_error;
    bool stopping;
};

static bool is_over(const struct job *job) {
    return job->schedule.error.kind != ERROR_NONE || !*job->schedule.phase;
}

static void fail(struct job *job, const struct error *error) {
    if (job->schedule.error.kind == ERROR_NONE)
        job->schedule.error = *error;
}

/* Keeps a job in its queue exactly while a worker could start a part of it, or finish it. */
static void requeue(struct pool *pool, struct job *job) {
    struct schedule *at = &job->schedule;
    bool ready = is_over(job) ? at->busy == 0
                              : !at->held && at->started < MIN(at->parts, at->joined + at->lead);
    if (!ready) {
        list_remove(&at->in_queue);
    } else if (list_empty(&at->in_queue)) {
        list_append(&pool->queues[job->plan->lane], &at->in_queue);
        pthread_cond_signal(&pool->work_waiting);
    }
}

/* Moves on to the first phase, from the current one, that has any parts. */
static void begin_phase(struct job *job) {
    struct schedule *at = &job->schedule;
    at->started = at->joined = 0;
    while (*at->phase && (at->parts = (*at->phase)->count(job)) == 0)
        at->phase++;
}

static void account_for(struct counters *counters, struct job *job, const struct piece *piece) {
    counters->samples += piece->samples;
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        job->heading.seconds[stage] += piece->seconds[stage];
        if (piece->seconds[stage] > 0)
            histogram_add(&counters->stages[stage], piece->seconds[stage]);
    }
}

/* Takes over the piece's bytes. */
static bool join_part(struct job *job, const struct phase *phase, size_t part, struct piece *piece,
                      struct error *error) {
    bool joined = !phase->join || phase->join(job, part, piece, error);
    if (joined && slice_of(piece->bytes).size > 0)
        return job->owner->emit(job, piece->bytes, error);
    blob_release(piece->bytes);
    return joined;
}

/* Whichever worker finds the next part ready joins it, and any that follow it. */
static void join_ready_parts(struct pool *pool, struct job *job) {
    struct schedule *at = &job->schedule;
    while (!at->joining && !is_over(job) && at->slots[at->joined % at->lead].ready) {
        const struct phase *phase = *at->phase;
        size_t part = at->joined;
        struct piece piece = at->slots[part % at->lead].piece;
        at->slots[part % at->lead] = (struct slot){0};
        at->joining = true;
        pthread_mutex_unlock(&pool->lock);

        struct error error;
        account_for(pool->config.counters, job, &piece);
        bool joined = join_part(job, phase, part, &piece, &error);

        pthread_mutex_lock(&pool->lock);
        at->joining = false;
        if (!joined) {
            fail(job, &error);
        } else if (++at->joined == at->parts) {
            at->phase++;
            begin_phase(job);
        }
        requeue(pool, job);
    }
}

static void make_next_part(struct pool *pool, struct job *job, struct worker *worker) {
    struct schedule *at = &job->schedule;
    const struct phase *phase = *at->phase;
    size_t part = at->started++;
    int heavy = job->plan->lane == LANE_HEAVY;
    assert(part < at->parts && !at->slots[part % at->lead].ready);
    at->busy++;
    pool->heavy_running += heavy;
    requeue(pool, job);
    pthread_mutex_unlock(&pool->lock);

    struct piece piece = {0};
    struct error error;
    bool wanted = clock_seconds() - at->submitted < PATIENCE || job->owner->wanted(job);
    bool made = wanted ? phase->make(job, part, worker, &piece, &error)
                       : error_set(&error, ERROR_BUSY, "the client has left");
    scratch_reset(worker->workspace.scratch);

    pthread_mutex_lock(&pool->lock);
    pool->heavy_running -= heavy;
    if (heavy)
        pthread_cond_signal(&pool->work_waiting);
    at->slots[part % at->lead] = (struct slot){piece, true};
    at->abandoned |= !wanted;
    if (!made)
        fail(job, &error);
    join_ready_parts(pool, job);
    at->busy--;
}

static void begin(struct pool *pool, struct job *job) {
    struct schedule *at = &job->schedule;
    histogram_add(&pool->config.counters->queue_wait, clock_seconds() - at->submitted);
    at->begun = true;
    if (!job->owner->shortcut)
        return;
    at->busy++;
    pthread_mutex_unlock(&pool->lock);
    bool taken = job->owner->shortcut(job);
    pthread_mutex_lock(&pool->lock);
    at->busy--;
    job->results = taken ? 0 : job->results;
    while (taken && *at->phase)
        at->phase++;
}

static void finish(struct pool *pool, struct job *job) {
    struct schedule *at = &job->schedule;
    bool failed = at->error.kind != ERROR_NONE;
    list_remove(&at->in_queue);
    list_remove(&at->in_pool);
    pool->config.counters->generated += failed ? 0 : job->results;
    pool->config.counters->abandoned += at->abandoned;
    pool->job_counts[job->plan->lane]--;
    at->busy = 1; /* so that a late hold or cancel cannot queue it again */
    if (pool->stopping)
        pthread_cond_broadcast(&pool->work_waiting);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < at->lead; i++)
        blob_release(at->slots[i].piece.bytes);
    free(at->slots);
    job->owner->finish(job, failed ? &at->error : NULL);
    pthread_mutex_lock(&pool->lock);
}

static struct job *next_job(struct pool *pool) {
    bool heavy_may_start = pool->heavy_running < MAX(pool->config.workers - 1, 1);
    enum lane slow = heavy_may_start && !list_empty(&pool->queues[LANE_HEAVY]) &&
                             (list_empty(&pool->queues[LANE_BULK]) || !pool->heavy_went_last)
                         ? LANE_HEAVY
                         : LANE_BULK;
    bool quick = !list_empty(&pool->queues[LANE_QUICK]) &&
                 (pool->quick_run < QUICK_RUN || list_empty(&pool->queues[slow]));
    struct link *queue = &pool->queues[quick ? LANE_QUICK : slow];
    if (list_empty(queue))
        return NULL;
    pool->quick_run = quick ? MIN(pool->quick_run + 1, QUICK_RUN) : 0;
    if (!quick)
        pool->heavy_went_last = slow == LANE_HEAVY;
    return CONTAINER_OF(list_pop(queue), struct job, schedule.in_queue);
}

static void serve_jobs(struct pool *pool, struct worker *worker) {
    while (!pool->stopping || !list_empty(&pool->jobs)) {
        struct job *job = next_job(pool);
        if (!job) {
            pthread_cond_wait(&pool->work_waiting, &pool->lock);
            continue;
        }
        if (!is_over(job) && !job->schedule.begun)
            begin(pool, job);
        if (!is_over(job))
            make_next_part(pool, job, worker);
        if (is_over(job) && job->schedule.busy == 0)
            finish(pool, job);
        else
            requeue(pool, job);
    }
}

static bool equip(const struct pool_config *config, struct worker *worker, struct error *error) {
    if (!scratch_init(worker->workspace.scratch))
        return error_system(error, "cannot reserve a worker's memory");
    if (config->device && !(worker->renderer = renderer_create(config->device, error)))
        return false;
    return !config->warm_up || config->warm_up(worker, error);
}

static void *work(void *context) {
    struct pool *pool = context;
    struct scratch scratch;
    struct worker worker = {{&scratch, pool->config.memos}};
    struct error error;
    pthread_setname_np(pthread_self(), "worker");
    bool equipped = equip(&pool->config, &worker, &error);

    pthread_mutex_lock(&pool->lock);
    pool->started++;
    pthread_cond_signal(&pool->worker_started);
    if (equipped)
        serve_jobs(pool, &worker);
    else
        pool->start_error = error;
    pthread_mutex_unlock(&pool->lock);

    renderer_destroy(worker.renderer);
    scratch_clear(&scratch);
    return NULL;
}

static bool start_workers(struct pool *pool, struct error *error) {
    for (; pool->thread_count < pool->config.workers; pool->thread_count++) {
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
    for (int lane = 0; lane < LANE_COUNT; lane++)
        list_init(&pool->queues[lane]);
    pool->threads = calloc((size_t)config->workers, sizeof *pool->threads);
    if (pool->threads ? start_workers(pool, error) : error_no_memory(error))
        return pool;
    pool_destroy(pool);
    return NULL;
}

static void cancel(struct pool *pool, struct job *job, const char *reason) {
    if (!is_over(job)) {
        error_set(&job->schedule.error, ERROR_BUSY, "%s", reason);
        requeue(pool, job);
    }
}

void pool_stop(struct pool *pool) {
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    LIST_EACH (link, &pool->jobs) {
        cancel(pool, CONTAINER_OF(link, struct job, schedule.in_pool),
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

static bool charge_job(struct pool *pool, const struct job *job, size_t waiting,
                       struct charge *charge, struct error *error) {
    const struct plan *plan = job->plan;
    struct budget *memory = pool->config.memory;
    bool is_quick = plan->lane == LANE_QUICK;
    size_t bytes =
        is_quick ? plan->whole_size : (job->schedule.lead + 1) * plan->piece_size + waiting;
    return charge_take(charge, memory, bytes + plan->held_size,
                       is_quick ? 0 : memory->limit / QUICK_SHARE) ||
           error_set(error, ERROR_BUSY, "the memory for results under way is all in use");
}

bool pool_submit(struct pool *pool, struct job *job, size_t waiting, struct charge *charge,
                 struct error *error) {
    const struct plan *plan = job->plan;
    struct schedule *at = &job->schedule;
    size_t most = plan->lane == LANE_QUICK ? 1 : 2 * (size_t)pool->config.workers;
    at->lead = CLAMP(LEAD_BYTES / (plan->piece_size + 1), 1, most);
    if (!charge_job(pool, job, waiting, charge, error))
        return false;
    if (!(at->slots = calloc(at->lead, sizeof *at->slots)))
        return error_no_memory(error);
    at->submitted = clock_seconds();
    at->phase = plan->type->phases;
    list_init(&at->in_queue);
    begin_phase(job);

    pthread_mutex_lock(&pool->lock);
    size_t *count = &pool->job_counts[job->plan->lane];
    bool admitted = !pool->stopping && *count < pool->config.max_jobs;
    if (admitted) {
        ++*count;
        list_append(&pool->jobs, &job->schedule.in_pool);
        requeue(pool, job);
    } else {
        free(job->schedule.slots);
        error_set(error, ERROR_BUSY,
                  pool->stopping ? "the server is shutting down" : "the queue is full");
    }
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
    size_t count = 0;
    pthread_mutex_lock(&pool->lock);
    for (int lane = 0; lane < LANE_COUNT; lane++)
        count += pool->job_counts[lane];
    pthread_mutex_unlock(&pool->lock);
    return count;
}
