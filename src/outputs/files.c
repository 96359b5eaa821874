#include "outputs/files.h"

#include <assert.h>

static const struct output *output_of_tile(const struct request *request) {
    const struct output *output;
    for (size_t i = 0; (output = output_at(i)); i++)
        if (output->in_tiles & request->format->contents &&
            (!output->claims_tile || output->claims_tile(request)))
            break;
    assert(output);
    return output;
}

static bool place_tile(struct request *request, const struct target *target, struct error *error) {
    int size = request->tile_size, edge = size % 2;
    if (edge && !(request->output->groups & GROUP_DATA))
        return error_invalid(error, "size",
                             "size=%d is for tiles of data; give %d, or an encoding or a format "
                             "such as .f32",
                             size, size - edge);
    return placement_tile(&request->placement, &request->world, target->tile,
                          (size - edge) * (target->is_doubled ? 2 : 1) + edge, error);
}

/* Data loses nothing, whatever the quality. */
static bool read_quality(struct request *request, struct args *args, struct error *error) {
    if (request->format->has_quality && !settings_read(&request->own, &quality_params, args, error))
        return false;
    if (request->format->has_quality && !request->output->draws)
        settings_clear(&request->own);
    return true;
}

bool files_read_request(struct request *request, const struct policy *policy,
                        const struct target *target, struct args *args, struct error *error) {
    int density = target->is_doubled ? 2 : 1;
    if (!request_read(request, policy, args, density, error) ||
        (target->is_tile && !settings_read(&request->route, &tile_params, args, error)))
        return false;
    request->format = target->format;
    request->tile_size = target->is_tile ? (int)settings_number(&request->route, 0) : 0;
    request->output = target->output ? target->output : output_of_tile(request);
    return read_quality(request, args, error) &&
           request->output->settle(request, policy, args, error) &&
           (!target->is_tile || place_tile(request, target, error)) &&
           request_finish(request, request->output->groups, args, error);
}

/* A tile's size and its window's together say whether it is @2x. */
void files_add_to_key(const struct request *request, const char *renderer, struct key_draft *key) {
    key_add_text(key, request->output->name);
    key_add_text(key, request->format->extension);
    key_add_integer(key, request->tile_size);
    request_add_to_key(request, key);
    for (size_t i = 0; output_revision(request, i).name; i++)
        key_add_integer(key, output_revision(request, i).number);
    key_add_text(key, request->output->draws ? renderer : "");
}

struct facts file_facts(const struct file *file) {
    struct facts facts = {file->request->data.bands, file->window};
    memcpy(facts.ranges, file->ranges, (size_t)facts.bands * sizeof *facts.ranges);
    return facts;
}

bool file_make_strip(const struct file *file, const struct cut *cut, size_t strip,
                     struct worker *worker, struct piece *piece, struct error *error) {
    int first = (int)strip * cut->strip_rows;
    struct rows rows = {file, cut, first, MIN(cut->strip_rows, cut->rows - first)};
    return file->request->output->make(&rows, worker, piece, error);
}

bool file_join(const struct file *file, bool last, struct checksum *so_far, struct piece *piece,
               struct error *error) {
    const struct format *format = file->request->format;
    *so_far = checksum_join(*so_far, piece->checksum);
    return !last || !format->trailer || format->trailer(*so_far, &piece->bytes) ||
           error_no_memory(error);
}
