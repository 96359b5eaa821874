#include "engine/worker.h"

#include <malloc.h>

bool worker_init(struct worker *worker, struct memo_store *memos, const struct device *device,
                 struct error *error) {
    *worker = (struct worker){{&worker->scratch, &worker->memos}, .memos.store = memos};
    if (!scratch_init(&worker->scratch))
        return error_system(error, "cannot reserve a worker's memory");
    return !device || (worker->renderer = renderer_create(device, error));
}

void worker_clear(struct worker *worker) {
    renderer_destroy(worker->renderer);
    scratch_clear(&worker->scratch);
}

void worker_rest(struct worker *worker) {
    if (worker->renderer)
        renderer_rest(worker->renderer);
    scratch_rest(&worker->scratch);
    malloc_trim(0);
}
