/* The terrain of a picture. The view lists the fields that it needs and they are filled here, so
 * that render/ never names an algorithm. Stateless. */
#pragma once

#include "outputs/output.h"

/* A scene of all of a window, whose fields have no samples yet. */
void scenery_plan(struct scene *scene, const struct request *request, const struct window *window);

struct cost scenery_cost(const struct scene *scene, const struct world *world);

/* Fills the fields in one step, in the worker's scratch. */
bool scenery_fill(struct scene *scene, const struct world *world, bool is_one_of_many,
                  struct worker *worker, struct piece *piece, struct error *error);

/* A scene that is too large for that is filled a block to a step, in the piece's second draft. */

size_t scenery_size(const struct scene *scene);
size_t scenery_steps(const struct scene *scene, const struct world *world);

/* Points the fields at the draft, which it makes the first time. */
bool scenery_attach(struct scene *scene, struct piece *piece, struct error *error);

/* Does the piece's step, which is one of the first scenery_steps(). */
bool scenery_step(const struct scene *scene, const struct world *world, struct worker *worker,
                  struct piece *piece, struct error *error);
