/* A job: one plan being carried out, with everything that changes meanwhile.
 *
 * It is part of its owner, a stream or a gathering, which takes its bytes and frees it at the end.
 * plan.h says what a phase may touch. The pool's lock guards the schedule.
 */
#pragma once

#include "base/list.h"
#include "engine/heading.h"
#include "engine/plan.h"

/* The bytes from `first` up to `end`. */
struct byte_span {
    int64_t first, end;
};

/* All are called on a worker, with no lock held. */
struct job_owner {
    /* First of all: true ends the job with nothing to make. May be NULL. */
    bool (*shortcut)(struct job *job);
    /* Before a part: false abandons the job. */
    bool (*wanted)(struct job *job);
    /* After each join that leaves any bytes, in order. It takes them over. */
    bool (*emit)(struct job *job, struct blob *bytes, struct error *error);
    /* Last of all, exactly once. `error` is NULL on success. The pool has let go of the job. */
    void (*finish)(struct job *job, const struct error *error);
};

/* For the pool alone. */
struct schedule {
    struct link in_pool, in_queue;
    const struct phase *const *phase;
    size_t parts, started, joined;
    size_t lead; /* how many parts may be under way or waiting to be joined */
    struct slot *slots;
    int busy; /* workers inside this job */
    bool begun, joining, held, abandoned;
    double submitted;
    struct error error;
};

struct job {
    const struct plan *plan;
    const struct job_owner *owner;
    struct byte_span wanted; /* of a plan that has parts */

    void *state;            /* the plan type's own */
    struct heading heading; /* the phases complete it before the first byte */
    size_t results;         /* how many files it has made, once it is done */

    struct schedule schedule;
};

/* Takes a reference to the plan. Its owner clears it, even after a failure. */
bool job_init(struct job *job, const struct plan *plan, struct byte_span wanted,
              const struct job_owner *owner, struct error *error);
void job_clear(struct job *job);
