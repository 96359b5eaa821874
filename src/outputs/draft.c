#include "outputs/draft.h"

#include "outputs/raster.h"

size_t draft_size(const struct draft *draft) {
    size_t samples = 0;
    for (const struct field *field = draft->fields; field < draft->fields + draft->count; field++)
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

size_t draft_steps(const struct draft *draft) {
    size_t steps = 0;
    for (int i = 0; i < draft->count; i++) {
        struct blocks blocks = blocks_of(&draft->fields[i], draft->world);
        steps += count_of(&draft->fields[i], &blocks);
    }
    return steps;
}

bool draft_attach(const struct draft *draft, struct piece *piece, struct error *error) {
    if (!piece->drafts[1] && !blob_extend(&piece->drafts[1], draft_size(draft)))
        return error_no_memory(error);
    float *samples = (float *)piece->drafts[1]->bytes;
    for (struct field *field = draft->fields; field < draft->fields + draft->count; field++) {
        EACH_LAYER (layer, field->layers) {
            field->samples[layer] = samples;
            samples += window_samples(&field->window);
        }
    }
    return true;
}

bool draft_step(const struct draft *draft, struct worker *worker, struct piece *piece,
                struct error *error) {
    if (!draft_attach(draft, piece, error))
        return false;
    const struct world *world = draft->world;
    const struct field *whole = draft->fields;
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
