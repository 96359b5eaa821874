/* What one worker thread works with. It belongs to that thread. */
#pragma once

#include "render/renderer.h"
#include "terrain/algorithm.h"

struct worker {
    struct workspace workspace; /* points at the next two */
    struct scratch scratch;     /* emptied after every step */
    struct memos memos;
    struct renderer *renderer; /* NULL when there is no device */
};

typedef bool worker_task(struct worker *worker, struct error *error);

/* `device` may be NULL. The caller clears the worker, even after a failure. */
bool worker_init(struct worker *worker, struct memo_store *memos, const struct device *device,
                 struct error *error);
void worker_clear(struct worker *worker);

/* Gives back the memory that it keeps from step to step. */
void worker_rest(struct worker *worker);
