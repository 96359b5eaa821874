/* What one worker thread works with. It belongs to that thread. */
#pragma once

#include "engine/piece.h"
#include "render/renderer.h"
#include "terrain/algorithm.h"

struct worker {
    struct workspace workspace; /* points at the next two */
    struct scratch scratch;     /* emptied after every step */
    struct memos memos;
    struct renderer *renderer; /* NULL when there is no device */
    /* Tells the pool when it starts and stops waiting for the device. May be NULL. */
    void (*make_way)(void *pool, bool is_waiting);
    void *pool;
};

typedef bool worker_task(struct worker *worker, struct error *error);

/* `device` may be NULL. The caller clears the worker, even after a failure. */
bool worker_init(struct worker *worker, struct memo_store *memos, const struct device *device,
                 struct error *error);
void worker_clear(struct worker *worker);

/* As layers_fill(), and counts the work in the piece. */
bool worker_fill(struct worker *worker, const struct world *world, struct field *field,
                 struct piece *piece, struct error *error);

/* Draws a scene and reads it back, as renderer.h says, and makes way for other work meanwhile. */
bool worker_draw(struct worker *worker, const struct scene *scene, unsigned char *pixels,
                 struct error *error);

/* Gives back the memory that it keeps from step to step. */
void worker_rest(struct worker *worker);
