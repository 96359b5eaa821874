#include "outputs/files.h"

#include <assert.h>

#include "base/json.h"

static const struct output *output_of_tile(const struct request *request) {
    const struct output *output;
    for (size_t i = 0; (output = output_at(i)); i++)
        if (output->content & request->format->contents && output->claims_tile &&
            output->claims_tile(request))
            break;
    assert(output);
    return output;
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
    return request->output->settle(request, policy, args, error) &&
           (!target->is_tile || placement_tile(&request->placement, &request->world, target->tile,
                                               request->tile_size * density, error)) &&
           request_finish(request, request->output->groups, args, error);
}

static struct revision revision_at(const struct request *request, size_t index) {
    return request->output->revision_at ? request->output->revision_at(request, index)
                                        : (struct revision){NULL};
}

/* A tile's size and its window's together say whether it is @2x. */
void files_add_to_key(const struct request *request, const char *renderer, struct key_draft *key) {
    key_add_text(key, request->output->name);
    key_add_text(key, request->format->extension);
    key_add_integer(key, request->tile_size);
    request_add_to_key(request, key);
    for (size_t i = 0; revision_at(request, i).name; i++)
        key_add_integer(key, revision_at(request, i).number);
    key_add_text(key, request->output->draws ? renderer : "");
}

struct facts file_facts(const struct file *file) {
    struct facts facts = {file->request->data.bands, file->window};
    memcpy(facts.ranges, file->ranges, (size_t)facts.bands * sizeof *facts.ranges);
    return facts;
}

/* One band's is a pair, and several bands' a list of pairs. */
static void describe_ranges(const struct file *file, json_t **entry) {
    int bands = file->request->data.bands;
    json_t *ranges = json_array();
    for (int band = 0; band < bands; band++)
        json_push(&ranges, json_pack("[ff]", file->ranges[band].min, file->ranges[band].max));
    if (bands > 0)
        json_put(entry, "range", json_incref(bands == 1 ? json_array_get(ranges, 0) : ranges));
    json_decref(ranges);
}

void file_describe(const struct file *file, json_t **entry) {
    const struct request *request = file->request;
    json_t *parameters = request_to_json(request);
    data_put_fit(&request->data, file->ranges, &parameters);
    if (!request->tile_size)
        placement_add_to_json(&request->placement, file->window, &parameters);
    json_put(entry, "parameters", parameters);
    json_put(entry, "revision", json_integer(request->world.algorithm->revision));
    for (size_t i = 0; revision_at(request, i).name; i++)
        json_put(entry, revision_at(request, i).name, json_integer(revision_at(request, i).number));
    describe_ranges(file, entry);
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
