#include "outputs/draft.h"

#include "engine/worker.h"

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

/* The part of a field that is to be filled, and its blocks. */
struct cutting {
    struct field seen;
    struct blocks blocks;
    size_t count;
};

static struct cutting cutting_of(const struct draft *draft, int index) {
    struct field seen = field_seen(draft->fields[index]);
    struct blocks blocks = blocks_for(&seen.window, layers_cost(draft->world, &seen), cost_of_part,
                                      &(struct costing){draft->world, &seen});
    return (struct cutting){seen, blocks,
                            blocks_count(&blocks, seen.window.width, seen.window.height)};
}

size_t draft_steps(const struct draft *draft) {
    size_t steps = 0;
    for (int i = 0; i < draft->count; i++)
        steps += cutting_of(draft, i).count;
    return steps;
}

bool draft_attach(const struct draft *draft, struct piece *piece, struct error *error) {
    bool is_new = !piece->drafts[1];
    if (is_new && !blob_extend(&piece->drafts[1], draft_size(draft)))
        return error_no_memory(error);
    float *samples = (float *)piece->drafts[1]->bytes;
    for (struct field *field = draft->fields; field < draft->fields + draft->count; field++) {
        EACH_LAYER (layer, field->layers) {
            field->samples[layer] = samples;
            if (is_new && field->seen.width > 0)
                memset(samples, 0, sizeof *samples * window_samples(&field->window));
            samples += window_samples(&field->window);
        }
    }
    return true;
}

bool draft_step(const struct draft *draft, struct worker *worker, struct piece *piece,
                struct error *error) {
    if (!draft_attach(draft, piece, error))
        return false;
    int field = 0;
    struct cutting cutting = cutting_of(draft, field);
    size_t index = piece->step;
    for (; index >= cutting.count; cutting = cutting_of(draft, ++field))
        index -= cutting.count;
    if (cutting.blocks.are_long && !piece_may_take_long(piece))
        return true;

    const struct field *whole = &draft->fields[field];
    const struct window *seen = &cutting.seen.window;
    struct field part = *whole;
    part.window = block_window(seen, blocks_at(&cutting.blocks, seen->width, seen->height, index));
    part.is_one_of_many = cutting.count > 1;
    bool in_place = part.window.width == whole->window.width;
    EACH_LAYER (layer, part.layers)
        part.samples[layer] = in_place ? field_at(whole, layer, &part.window) : NULL;
    if (!worker_fill(worker, draft->world, &part, piece, error))
        return false;
    field_copy(&part, in_place ? 0 : part.layers, &part.window, whole);
    piece->step++;
    piece->unfinished = true;
    return true;
}
