#include "engine/plan.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

void *plan_create(const struct plan_type *type, struct error *error) {
    assert(type->size >= sizeof(struct plan));
    struct plan *plan = calloc(1, type->size);
    if (plan)
        *plan = (struct plan){
            type,        1, .size = SIZE_UNKNOWN, .seconds = INFINITY, .total_size = SIZE_MAX / 4,
            .results = 1};
    else
        error_no_memory(error);
    return plan;
}

const struct plan *plan_finish(struct plan *plan, bool sound) {
    if (!sound) {
        plan_release(plan);
        return NULL;
    }
    assert(plan->media_type && !plan->document != !plan->type->phases);
    assert(!plan->has_parts || plan->size > 0);
    return plan;
}

const struct plan *plan_retain(const struct plan *plan) {
    ((struct plan *)plan)->references++;
    return plan;
}

void plan_release(const struct plan *plan) {
    struct plan *owned = (struct plan *)plan;
    if (!owned || --owned->references > 0)
        return;
    if (owned->type->clear)
        owned->type->clear(owned);
    blob_release(owned->document);
    free(owned);
}
