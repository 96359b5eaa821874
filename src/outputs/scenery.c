#include "outputs/scenery.h"

#include "outputs/raster.h"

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
                                    layers_of(world->algorithm)};
    scene->window = *window;
    scene->first_row = 0;
    scene->rows = window->height;
    scene->scratch = NULL;
    scene->field_count = 0;
    request->picture.view->plan(scene);
}

struct cost scenery_cost(const struct scene *scene, const struct world *world) {
    struct cost total = {0};
    for (int i = 0; i < scene->field_count; i++)
        total = cost_sum(total, layers_cost(world, &scene->fields[i]));
    return total;
}

bool scenery_fill(struct scene *scene, const struct world *world, bool is_one_of_many,
                  struct worker *worker, struct piece *piece, struct error *error) {
    for (struct field *field = scene->fields; field < scene->fields + scene->field_count; field++) {
        field->is_one_of_many = is_one_of_many;
        if (!raster_fill(world, field, worker, piece, error))
            return false;
    }
    return true;
}

size_t scenery_size(const struct scene *scene) {
    size_t samples = 0;
    for (const struct field *field = scene->fields; field < scene->fields + scene->field_count;
         field++)
        samples += window_samples(&field->window) * (size_t)__builtin_popcount(field->layers);
    return samples * sizeof(float);
}

struct costing {
    const struct world *world;
    const struct field *field;
};

static struct cost cost_of_part(const void *context, const struct window *window) {
    const struct costing *costing = context;
    struct field part = *costing->field;
    part.window = *window;
    return layers_cost(costing->world, &part);
}

static struct blocks blocks_of(const struct field *field, const struct world *world) {
    return blocks_for(&field->window, layers_cost(world, field), cost_of_part,
                      &(struct costing){world, field});
}

static size_t count_of(const struct field *field, const struct blocks *blocks) {
    return blocks_count(blocks, field->window.width, field->window.height);
}

size_t scenery_steps(const struct scene *scene, const struct world *world) {
    size_t steps = 0;
    for (int i = 0; i < scene->field_count; i++) {
        struct blocks blocks = blocks_of(&scene->fields[i], world);
        steps += count_of(&scene->fields[i], &blocks);
    }
    return steps;
}

bool scenery_attach(struct scene *scene, struct piece *piece, struct error *error) {
    if (!piece->drafts[1] && !blob_extend(&piece->drafts[1], scenery_size(scene)))
        return error_no_memory(error);
    float *samples = (float *)piece->drafts[1]->bytes;
    for (struct field *field = scene->fields; field < scene->fields + scene->field_count; field++) {
        EACH_LAYER (layer, field->layers) {
            field->samples[layer] = samples;
            samples += window_samples(&field->window);
        }
    }
    return true;
}

bool scenery_step(const struct scene *scene, const struct world *world, struct worker *worker,
                  struct piece *piece, struct error *error) {
    const struct field *whole = scene->fields;
    struct blocks blocks = blocks_of(whole, world);
    size_t index = piece->step;
    for (; index >= count_of(whole, &blocks); blocks = blocks_of(++whole, world))
        index -= count_of(whole, &blocks);
    if (blocks.are_long && !piece_may_take_long(piece))
        return true;

    struct field part = *whole;
    part.window = block_window(
        &whole->window, blocks_at(&blocks, whole->window.width, whole->window.height, index));
    part.is_one_of_many = count_of(whole, &blocks) > 1;
    bool in_place = part.window.width == whole->window.width;
    EACH_LAYER (layer, part.layers)
        part.samples[layer] = in_place ? field_at(whole, layer, &part.window) : NULL;
    if (!raster_fill(world, &part, worker, piece, error))
        return false;
    field_copy(&part, in_place ? 0 : part.layers, &part.window, whole);
    piece->step++;
    piece->unfinished = true;
    return true;
}
