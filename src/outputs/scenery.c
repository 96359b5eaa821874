#include "outputs/scenery.h"

#include "engine/worker.h"

static double world_relief(const void *context, double fine, double coarse) {
    const struct world *world = context;
    return world->algorithm->relief(world, fine, coarse);
}

void scenery_plan(struct scene *scene, const struct request *request, const struct window *window) {
    const struct world *world = &request->world;
    scene->picture = &request->picture;
    scene->ground = (struct ground){world->extent,
                                    world->min_elevation,
                                    world->max_elevation,
                                    world_relief,
                                    world,
                                    world->algorithm->relief_follows_height,
                                    world->algorithm->landform != NULL,
                                    layers_of(world->algorithm)};
    scene->window = *window;
    scene->first_row = 0;
    scene->rows = window->height;
    scene->exaggeration = request->picture.exaggeration;
    scene->scratch = NULL;
    scene->field_count = 0;
    request->picture.view->plan(scene);
}

struct cost scenery_cost(const struct scene *scene, const struct world *world) {
    struct cost total = {0};
    for (int i = 0; i < scene->field_count; i++) {
        struct field seen = field_seen(scene->fields[i]);
        total = cost_sum(total, layers_cost(world, &seen));
    }
    return total;
}

bool scenery_fill(struct scene *scene, const struct world *world, bool is_one_of_many,
                  struct worker *worker, struct piece *piece, struct error *error) {
    for (struct field *field = scene->fields; field < scene->fields + scene->field_count; field++) {
        field->is_one_of_many = is_one_of_many && field->window.spacing == scene->window.spacing;
        if (!worker_fill(worker, world, field, piece, error))
            return false;
    }
    return true;
}
