/* A plan: one result, checked in full, and how to make it. It is all that the engine knows of a
 * request.
 *
 * A result is made in phases, and each phase in parts. Workers make() the parts in any order and at
 * the same time, each in as many steps as it needs (piece.h). They are then joined one at a time
 * and in order, and whatever bytes join() leaves in the piece are the next bytes of the result. A
 * phase starts when the one before it is all joined.
 *
 * A plan never changes once its route has returned it, so any thread may read it, and it is shared
 * by counting references. What changes is in the job: make() may write only what is its own part's
 * there, and join() anything that no make() of its phase reads.
 */
#pragma once

#include "base/key.h"
#include "engine/piece.h"
#include "engine/worker.h"

#define SIZE_UNKNOWN ((int64_t)-1)

/* Holds R16 of 2049², and an RGB picture of 1920×1080. Anything larger is a download. */
#define LARGEST_SMALL_RESULT (9 * MIB)

struct job;
struct plan;

struct phase {
    size_t (*count)(const struct job *job);
    bool (*make)(struct job *job, size_t part, struct worker *worker, struct piece *piece,
                 struct error *error);
    bool (*join)(struct job *job, size_t part, struct piece *piece,
                 struct error *error); /* may be NULL */
};

/* A phase's count(). */
static inline size_t phase_of_one_part(const struct job *job) {
    (void)job;
    return 1;
}

#define PHASES(...) ((const struct phase *const[]){__VA_ARGS__, NULL})

/* What all the plans of one route share. Each function may be NULL. */
struct plan_type {
    size_t size;                       /* of the struct that starts with the plan */
    void (*clear)(struct plan *plan);  /* frees what that adds */
    const struct phase *const *phases; /* ends in NULL */

    size_t state_size;              /* of a job's state, which starts zeroed */
    bool (*begin)(struct job *job); /* sets that up; false only for lack of memory */
    void (*end)(struct job *job);   /* frees what it holds, even if begin() failed */
};

struct plan {
    const struct plan_type *type;
    atomic_size_t references;

    const char *media_type;
    char warning[128]; /* of what may surprise whoever asked, in ASCII; or empty */
    struct key key;
    int64_t size;
    struct blob *document; /* instead of phases: the result, made already */

    bool is_cacheable; /* if it is small */
    bool has_parts;    /* any span of its bytes can be made alone */
    bool always_whole; /* though that is not worth doing */
    bool draws;        /* it needs a graphics device */

    double seconds;    /* estimated, without any memos */
    double setup;      /* estimated, to compute its memos */
    size_t total_size; /* about its bytes, before any compression */
    size_t piece_size; /* about the most bytes in one piece, with its drafts */
    size_t held_size;  /* and the most that it and its job's state hold */
    size_t lent_size;  /* what its caller has already set aside for it */
    size_t results;    /* how many files it makes */
};

/* For a route to fill in: the type's struct with one reference, or NULL. */
void *plan_create(const struct plan_type *type, struct error *error);

/* What a route returns: the plan if it is `sound`, or else NULL, having released it. */
const struct plan *plan_finish(struct plan *plan, bool sound);

const struct plan *plan_retain(const struct plan *plan);

/* Accepts NULL. */
void plan_release(const struct plan *plan);
