#include "engine/schedule.h"

#include <assert.h>
#include <stdlib.h>

static void begin_phase(struct schedule *schedule, const struct job *job) {
    schedule->started = schedule->joined = 0;
    while (*schedule->phase && (schedule->parts = (*schedule->phase)->count(job)) == 0)
        schedule->phase++;
}

bool schedule_init(struct schedule *schedule, const struct job *job,
                   const struct phase *const *phases, size_t lead) {
    schedule->phase = phases;
    schedule->slots = calloc(lead, sizeof *schedule->slots);
    schedule->lead = schedule->slots ? lead : 0;
    begin_phase(schedule, job);
    return schedule->slots != NULL;
}

void schedule_clear(struct schedule *schedule) {
    for (struct slot *slot = schedule->slots; slot < schedule->slots + schedule->lead; slot++) {
        assert(slot->state != SLOT_RUNNING && slot->piece.memory.bytes == 0);
        blob_release(slot->piece.bytes);
        piece_drop_drafts(&slot->piece);
    }
    free(schedule->slots);
}

void schedule_fail(struct schedule *schedule, const struct error *error) {
    if (schedule->error.kind == ERROR_NONE)
        schedule->error = *error;
}

void schedule_skip_all(struct schedule *schedule) {
    while (*schedule->phase)
        schedule->phase++;
}

/* A part that holds memory goes first, since an earlier one may be waiting for that memory. */
struct slot *schedule_next(const struct schedule *schedule) {
    struct slot *paused = NULL;
    for (size_t part = schedule->joined; part < schedule->started; part++) {
        struct slot *slot = &schedule->slots[part % schedule->lead];
        if (slot->state == SLOT_PAUSED && slot->piece.memory.bytes > 0)
            return slot;
        paused = !paused && slot->state == SLOT_PAUSED ? slot : paused;
    }
    bool may_start = !schedule->held &&
                     schedule->started < MIN(schedule->parts, schedule->joined + schedule->lead);
    return paused || !may_start ? paused : &schedule->slots[schedule->started % schedule->lead];
}

void schedule_start(struct schedule *schedule, struct slot *slot) {
    assert(slot->state == SLOT_EMPTY || slot->state == SLOT_PAUSED);
    if (slot->state == SLOT_EMPTY)
        slot->part = schedule->started++;
    slot->state = SLOT_RUNNING;
}

struct slot *schedule_joinable(const struct schedule *schedule) {
    struct slot *slot = &schedule->slots[schedule->joined % schedule->lead];
    return !schedule_is_over(schedule) && slot->state == SLOT_MADE ? slot : NULL;
}

void schedule_advance(struct schedule *schedule, const struct job *job) {
    if (++schedule->joined == schedule->parts) {
        schedule->phase++;
        begin_phase(schedule, job);
    }
}
