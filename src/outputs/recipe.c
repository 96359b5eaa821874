#include "outputs/recipe.h"

#include <inttypes.h>

#include "base/json.h"

/* For a path, and the five numbers of a window. */
enum { PLACE_ROOM = 320 };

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

void recipe_describe(const struct file *file, json_t **entry) {
    const struct request *request = file->request;
    json_t *parameters = request_to_json(request);
    data_put_fit(&request->data, file->ranges, &parameters);
    if (!request->tile_size)
        placement_add_to_json(&request->placement, file->window, &parameters);
    json_put(entry, "parameters", parameters);
    json_put(entry, "revision", json_integer(request->world.algorithm->revision));
    for (size_t i = 0; output_revision(request, i).name; i++)
        json_put(entry, output_revision(request, i).name,
                 json_integer(output_revision(request, i).number));
    describe_ranges(file, entry);
}

static json_t *path_of(const struct file *file) {
    const struct request *request = file->request;
    if (!request->tile_size)
        return json_sprintf("%s.%s", request->output->path, request->format->extension);
    struct tile tile = placement_tile_of(&file->window, &request->world);
    return json_sprintf(TILES_PREFIX "%" PRId64 "/%" PRId64 "/%" PRId64 "%s.%s", tile.zoom, tile.x,
                        tile.y, file->window.width > request->tile_size ? "@2x" : "",
                        request->format->extension);
}

char *recipe_note(const struct file *file, size_t *room) {
    const size_t flags = JSON_COMPACT | JSON_ENSURE_ASCII;
    json_t *parameters = request_to_json(file->request);
    json_object_del(parameters, "range");
    size_t size = json_dumpb(parameters, NULL, 0, flags);
    *room = size + PLACE_ROOM;
    if (!file->request->tile_size)
        placement_add_to_json(&file->request->placement, file->window, &parameters);
    json_t *entry = json_pack("{so so}", "path", path_of(file), "parameters", parameters);
    struct blob *text = size > 0 ? json_write(json_incref(entry), flags) : NULL;
    char *note = text ? strndup((const char *)text->bytes, text->size - 1) : NULL;
    blob_release(text);
    json_decref(entry);
    return note;
}
