#include "engine/worker.h"

#include <malloc.h>

#include "base/clock.h"
#include "terrain/layers.h"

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

bool worker_fill(struct worker *worker, const struct world *world, struct field *field,
                 struct piece *piece, struct error *error) {
    double start = clock_seconds();
    bool filled = layers_fill(world, field, &worker->workspace);
    piece->samples += filled ? window_samples(&field->window) : 0;
    piece->seconds[STAGE_TERRAIN] += clock_lap(&start);
    return filled || error_no_memory(error);
}

bool worker_draw(struct worker *worker, const struct scene *scene, unsigned char *pixels,
                 struct error *error) {
    if (!renderer_draw(worker->renderer, scene, error))
        return false;
    if (worker->make_way)
        worker->make_way(worker->pool, true);
    bool read = renderer_read(worker->renderer, scene, pixels, error);
    if (worker->make_way)
        worker->make_way(worker->pool, false);
    return read;
}

void worker_rest(struct worker *worker) {
    if (worker->renderer)
        renderer_rest(worker->renderer);
    scratch_rest(&worker->scratch);
    malloc_trim(0);
}
