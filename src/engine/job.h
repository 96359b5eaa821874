/* A job: one plan being carried out, with everything that changes meanwhile.
 *
 * It is part of its owner, a stream or a gathering, which takes its bytes and frees it at the end.
 * plan.h says what a phase may touch. The pool's lock guards the schedule and the standing.
 */
#pragma once

#include "engine/heading.h"
#include "engine/schedule.h"
#include "engine/turns.h"

/* The bytes from `first` up to `end`. */
struct byte_span {
    int64_t first, end;
};

/* All are called on a worker, with no lock held. */
struct job_owner {
    size_t backlog; /* the most bytes that it lets pile up */
    /* First of all: true ends the job with nothing to make. May be NULL. */
    bool (*shortcut)(struct job *job);
    /* Before a step: false abandons the job. */
    bool (*wanted)(struct job *job);
    /* After each join that leaves any bytes, in order. It takes them over. */
    bool (*emit)(struct job *job, struct blob *bytes, struct error *error);
    /* Last of all, exactly once. `error` is NULL on success. The pool has let go of the job. */
    void (*finish)(struct job *job, const struct error *error);
};

/* Its place in the pool, for the pool alone. */
struct standing {
    struct link in_pool, in_queue;
    struct client *client;
    enum lane lane, queued; /* its own, and the one that it waits in */
    size_t charged;
    bool is_download;
    double submitted;
    int busy; /* workers inside this job */
    bool begun, joining, starved, abandoned;
};

struct job {
    const struct plan *plan;
    const struct job_owner *owner;
    struct byte_span wanted; /* of a plan that has parts */

    struct memo_store *memos;
    void *state;            /* the plan type's own */
    struct heading heading; /* the phases complete it before the first byte */
    size_t results;         /* how many files it has made, once it is done */

    size_t emitted; /* bytes */

    struct schedule schedule;
    struct standing standing;
};

/* Takes a reference to the plan. Its owner clears it, even after a failure. */
bool job_init(struct job *job, const struct plan *plan, struct byte_span wanted,
              const struct job_owner *owner, struct error *error);
void job_clear(struct job *job);

/* What it will make: about its bytes, before any compression. */
size_t job_size(const struct job *job);

/* How many parts it may have under way on so many workers. */
size_t job_lead(const struct job *job, int workers);

/* The most that it and its owner hold at that lead, apart from what a step asks for. */
size_t job_memory(const struct job *job, size_t lead);

/* Runs one step of a part. One that a memo has put off succeeds, and asks for a long step. */
bool job_step(struct job *job, const struct phase *phase, size_t part, struct worker *worker,
              struct piece *piece, struct error *error);

/* Joins a part, and gives the owner its bytes. */
bool job_join(struct job *job, const struct phase *phase, size_t part, struct piece *piece,
              struct error *error);
