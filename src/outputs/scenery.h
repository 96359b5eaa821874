/* The terrain of a picture. The view lists the fields that it needs and they are filled here, so
 * that render/ never names an algorithm. Stateless. */
#pragma once

#include "outputs/draft.h"

/* A scene of all of a window, whose fields have no samples yet. */
void scenery_plan(struct scene *scene, const struct request *request, const struct window *window);

struct cost scenery_cost(const struct scene *scene, const struct world *world);

/* Fills the fields in one step, in the worker's scratch. Its neighbours share the coarser ones. */
bool scenery_fill(struct scene *scene, const struct world *world, bool is_one_of_many,
                  struct worker *worker, struct piece *piece, struct error *error);

/* For a scene that is too large for that. */
static inline struct draft scenery_draft(struct scene *scene, const struct world *world) {
    return (struct draft){world, scene->fields, scene->field_count};
}
