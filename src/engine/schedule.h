/* Where a job has got to: its phase, and the parts of that which are under way. For the pool only,
 * which does the locking. */
#pragma once

#include "base/list.h"
#include "engine/plan.h"

enum slot_state { SLOT_EMPTY, SLOT_RUNNING, SLOT_PAUSED, SLOT_MADE };

struct slot {
    enum slot_state state;
    size_t part;
    struct piece piece;
};

struct schedule {
    const struct phase *const *phase;
    size_t parts, started, joined;
    size_t lead;        /* how many parts may be under way or waiting to be joined */
    struct slot *slots; /* that many: part n is in slot n % lead */
    bool held;          /* no more parts are to start */
    struct error error;
};

/* False for lack of memory. */
bool schedule_init(struct schedule *schedule, const struct job *job,
                   const struct phase *const *phases, size_t lead);
void schedule_clear(struct schedule *schedule);

static inline bool schedule_is_over(const struct schedule *schedule) {
    return schedule->error.kind != ERROR_NONE || !*schedule->phase;
}

/* Whether one part is left to join, in the last phase. */
static inline bool schedule_is_at_last_part(const struct schedule *schedule) {
    return *schedule->phase && !schedule->phase[1] && schedule->joined + 1 == schedule->parts;
}

/* The first failure is the one that counts. */
void schedule_fail(struct schedule *schedule, const struct error *error);

/* Ends it with nothing more to make. */
void schedule_skip_all(struct schedule *schedule);

/* The slot whose step should run next: a paused one, or an empty one for the next part. Or NULL. */
struct slot *schedule_next(const struct schedule *schedule);

void schedule_start(struct schedule *schedule, struct slot *slot);

/* The slot of the next part to join, if it is made. Or NULL. */
struct slot *schedule_joinable(const struct schedule *schedule);

/* Counts that part as joined, and after a phase's last moves on to the next that has any parts. */
void schedule_advance(struct schedule *schedule, const struct job *job);
