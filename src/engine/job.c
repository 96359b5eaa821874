#include "engine/job.h"

#include <stdlib.h>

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
    plan_release(job->plan);
}
