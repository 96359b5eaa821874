#include "engine/job.h"

#include <stdlib.h>

/* How many bytes of pieces one job may have under way. */
#define LEAD_BYTES (16 * MIB)

bool job_init(struct job *job, const struct plan *plan, struct byte_span wanted,
              const struct job_owner *owner, struct error *error) {
    const struct plan_type *type = plan->type;
    *job = (struct job){plan_retain(plan), owner, wanted, .heading.size = plan->size,
                        .results = plan->results};
    if (type->state_size > 0 && !(job->state = calloc(1, type->state_size)))
        return error_no_memory(error);
    return !type->begin || type->begin(job) || error_no_memory(error);
}

void job_clear(struct job *job) {
    if (job->state && job->plan->type->end)
        job->plan->type->end(job);
    free(job->state);
    schedule_clear(&job->schedule);
    plan_release(job->plan);
}

size_t job_size(const struct job *job) {
    return job->plan->has_parts ? (size_t)(job->wanted.end - job->wanted.first)
                                : job->plan->total_size;
}

size_t job_lead(const struct job *job, int workers) {
    bool is_light = turns_lane_for(job->plan->seconds) == LANE_LIGHT;
    return CLAMP(LEAD_BYTES / (job->plan->piece_size + 1), 1, is_light ? 2 : 2 * (size_t)workers);
}

/* One piece more than the lead may be on its way to the reader. */
size_t job_memory(const struct job *job, size_t lead) {
    const struct plan *plan = job->plan;
    size_t size = job_size(job);
    if (size <= plan->piece_size)
        return plan->piece_size + plan->held_size;
    return MIN((lead + 1) * plan->piece_size, 2 * size) + MIN(job->owner->backlog, size) +
           plan->held_size;
}

bool job_step(struct job *job, const struct phase *phase, size_t part, struct worker *worker,
              struct piece *piece, struct error *error) {
    piece->is_long = piece->wants_long;
    piece->unfinished = piece->wants_long = worker->memos.put_off = false;
    worker->memos.in_a_hurry = !piece->is_long;
    bool made = phase->make(job, part, worker, piece, error);
    scratch_reset(&worker->scratch);
    if (!made && worker->memos.put_off)
        made = piece->unfinished = piece->wants_long = true;
    /* A first step starts from nothing each time that it is tried. */
    if (piece->unfinished && piece->step == 0) {
        blob_release(piece->bytes);
        piece->bytes = NULL;
    }
    if (!piece->unfinished || piece->step == 0)
        piece_drop_drafts(piece);
    return made;
}

bool job_join(struct job *job, const struct phase *phase, size_t part, struct piece *piece,
              struct error *error) {
    bool joined = !phase->join || phase->join(job, part, piece, error);
    size_t size = slice_of(piece->bytes).size;
    job->emitted += size;
    if (joined && size > 0)
        return job->owner->emit(job, piece->bytes, error);
    blob_release(piece->bytes);
    return joined;
}
