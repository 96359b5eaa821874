#include "engine/pool.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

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
    return job->error.kind != ERROR_NONE || !*job->phase;
}

static void fail(struct job *job, const struct error *error) {
    if (job->error.kind == ERROR_NONE)
        job->error = *error;
}

/* Keeps a job in its queue exactly while a worker could start a part of it, or finish it. */
static void requeue(struct pool *pool, struct job *job) {
    bool ready = is_over(job)
                     ? job->busy == 0
                     : !job->held && job->started < MIN(job->parts, job->joined + job->lead);
    if (!ready) {
        list_remove(&job->in_queue);
    } else if (list_empty(&job->in_queue)) {
        list_append(&pool->queues[job->product->lane], &job->in_queue);
        pthread_cond_signal(&pool->work_waiting);
    }
}

/* Moves on to the first phase, from the current one, that has any parts. */
static void begin_phase(struct job *job) {
    job->started = job->joined = 0;
    while (*job->phase && (job->parts = (*job->phase)->count(job->product)) == 0)
        job->phase++;
}

/* Whichever worker finds the next part ready joins it, and any that follow it. */
static void join_ready_parts(struct pool *pool, struct job *job) {
    while (!job->joining && !is_over(job) && job->slots[job->joined % job->lead].ready) {
        const struct phase *phase = *job->phase;
        size_t part = job->joined;
        struct piece piece = job->slots[part % job->lead].piece;
        job->slots[part % job->lead] = (struct slot){0};
        job->joining = true;
        pthread_mutex_unlock(&pool->lock);

        struct error error;
        bool joined = (!phase->join || phase->join(job->product, part, &piece, &error)) &&
                      job->emit(job, &piece, &error);
        blob_release(piece.bytes);

        pthread_mutex_lock(&pool->lock);
        job->joining = false;
        if (!joined) {
            fail(job, &error);
        } else if (++job->joined == job->parts) {
            job->phase++;
            begin_phase(job);
        }
        requeue(pool, job);
    }
}

static void make_next_part(struct pool *pool, struct job *job, struct worker *worker) {
    const struct phase *phase = *job->phase;
    size_t part = job->started++;
    int heavy = job->product->lane == LANE_HEAVY;
    job->busy++;
    pool->heavy_running += heavy;
    requeue(pool, job);
    pthread_mutex_unlock(&pool->lock);

    struct piece piece = {0};
    struct error error;
    bool made = job->wanted(job) ? phase->make(job->product, part, worker, &piece, &error)
                                 : error_set(&error, ERROR_BUSY, "the client has left");
    scratch_reset(worker->workspace.scratch);

    pthread_mutex_lock(&pool->lock);
    pool->heavy_running -= heavy;
    if (heavy)
        pthread_cond_signal(&pool->work_waiting);
    job->slots[part % job->lead] = (struct slot){piece, true};
    if (!made)
        fail(job, &error);
    join_ready_parts(pool, job);
    job->busy--;
}

static void try_shortcut(struct pool *pool, struct job *job) {
    bool (*shortcut)(struct job *) = job->shortcut;
    job->shortcut = NULL;
    job->busy++;
    pthread_mutex_unlock(&pool->lock);
    bool taken = shortcut(job);
    pthread_mutex_lock(&pool->lock);
    job->busy--;
    while (taken && *job->phase)
        job->phase++;
}

static void finish(struct pool *pool, struct job *job) {
    list_remove(&job->in_queue);
    list_remove(&job->in_pool);
    pool->job_counts[job->product->lane]--;
    job->busy = 1; /* so that a late hold or cancel cannot queue it again */
    if (pool->stopping)
        pthread_cond_broadcast(&pool->work_waiting);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < job->lead; i++)
        blob_release(job->slots[i].piece.bytes);
    free(job->slots);
    job->finish(job, job->error.kind == ERROR_NONE ? NULL : &job->error);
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
    return CONTAINER_OF(list_pop(queue), struct job, in_queue);
}

static void serve_jobs(struct pool *pool, struct worker *worker) {
    while (!pool->stopping || !list_empty(&pool->jobs)) {
        struct job *job = next_job(pool);
        if (!job) {
            pthread_cond_wait(&pool->work_waiting, &pool->lock);
            continue;
        }
        if (!is_over(job) && job->shortcut)
            try_shortcut(pool, job);
        if (!is_over(job))
            make_next_part(pool, job, worker);
        if (is_over(job) && job->busy == 0)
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
        error_set(&job->error, ERROR_BUSY, "%s", reason);
        requeue(pool, job);
    }
}

void pool_stop(struct pool *pool) {
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    LIST_EACH (link, &pool->jobs) {
        cancel(pool, CONTAINER_OF(link, struct job, in_pool), "the server is shutting down");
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

bool pool_submit(struct pool *pool, struct job *job, struct error *error) {
    job->slots = calloc(job->lead, sizeof *job->slots);
    if (!job->slots)
        return error_no_memory(error);
    job->phase = job->product->phases;
    list_init(&job->in_queue);
    begin_phase(job);

    pthread_mutex_lock(&pool->lock);
    size_t *count = &pool->job_counts[job->product->lane];
    bool admitted = !pool->stopping && *count < pool->config.max_jobs;
    if (admitted) {
        ++*count;
        list_append(&pool->jobs, &job->in_pool);
        requeue(pool, job);
    } else {
        free(job->slots);
        error_set(error, ERROR_BUSY,
                  pool->stopping ? "the server is shutting down" : "the queue is full");
    }
    pthread_mutex_unlock(&pool->lock);
    return admitted;
}

void pool_hold(struct pool *pool, struct job *job, bool held) {
    pthread_mutex_lock(&pool->lock);
    job->held = held;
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
