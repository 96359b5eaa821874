#include "engine/request/request.h"

#include <string.h>

#include "engine/request/presets.h"
#include "engine/request/vocabulary.h"

enum { HEIGHTMAP_WIDTH = 1025, IMAGE_WIDTH = 1024 };

bool request_read_groups(struct request *request, const struct policy *policy, struct args *args,
                         int density, struct error *error) {
    request->tile_size = 0;
    return presets_apply(policy->presets, args, error) && vocabulary_check(args, error) &&
           world_read(&request->world, args, error) && frame_read(&request->frame, args, error) &&
           data_read(&request->data, &request->world, args, error) &&
           picture_read(&request->picture, args, density, error);
}

bool request_check_leftovers(const struct request *request, const struct args *args,
                             struct error *error) {
    for (size_t i = 0; i < args->count; i++) {
        const struct arg *arg = &args->items[i];
        if (!arg->used && arg->layer == 0 && !json_is_null(arg->value))
            return vocabulary_misplaced(arg->name, &request->world, &request->picture, error);
    }
    return true;
}

static bool choose_format(struct request *request, const struct route *route, struct error *error) {
    bool is_picture = route->kind == ROUTE_IMAGE ||
                      (route->kind == ROUTE_TILE && strcmp(route->extension, "png") == 0 &&
                       !value_given(&request->data.settings.values[DATA_ENCODING]));
    request->format = is_picture
                          ? &picture_format
                          : data_format(&request->data, &request->world, route->extension, error);
    return request->format != NULL;
}

static bool read_tile(struct request *request, const struct route *route, struct args *args,
                      struct error *error) {
    struct settings size;
    if (!settings_read(&size, &tile_params, args, error))
        return false;
    request->tile_size = (int)settings_number(&size, 0);
    bool suits_tiles = request_is_picture(request)
                           ? picture_require_parts(&request->picture, args, error)
                           : data_forbid_fit(&request->data, &request->world, error);
    return suits_tiles && frame_tile(&request->frame, &request->world, route->tile,
                                     request->tile_size * route->density, error);
}

bool request_resolve_heightmap(struct request *request, const struct policy *policy,
                               struct error *error) {
    return frame_resolve(&request->frame, &request->world, HEIGHTMAP_WIDTH, policy->heightmap_side,
                         error);
}

static bool read_window(struct request *request, const struct policy *policy, struct error *error) {
    if (!request_is_picture(request))
        return request_resolve_heightmap(request, policy, error);
    int side =
        MIN(policy->image_side, picture_largest_side(&request->picture, policy->renderer_side));
    if (request->picture.view->from_a_point)
        frame_look_from(&request->frame);
    return frame_resolve(&request->frame, &request->world, IMAGE_WIDTH, side, error);
}

bool request_read(struct request *request, const struct policy *policy, const struct route *route,
                  struct args *args, struct error *error) {
    return request_read_groups(request, policy, args, route->density, error) &&
           choose_format(request, route, error) &&
           (route->kind == ROUTE_TILE ? read_tile(request, route, args, error)
                                      : read_window(request, policy, error)) &&
           (!request_is_picture(request) || picture_check(&request->picture, error)) &&
           request_check_leftovers(request, args, error);
}

void request_add_to_key(const struct request *request, const struct policy *policy,
                        struct key_draft *key) {
    key_add_key(key, &request->world.key);
    frame_add_to_key(&request->frame, key);
    key_add_text(key, request->format->name);
    if (request_is_picture(request)) {
        picture_add_to_key(&request->picture, key);
        key_add_text(key, policy->renderer);
    } else {
        data_add_to_key(&request->data, key);
    }
}

json_t *request_to_json(const struct request *request) {
    json_t *object = json_object();
    world_add_to_json(&request->world, &object);
    if (request_is_picture(request))
        picture_add_to_json(&request->picture, &object);
    else
        data_add_to_json(&request->data, request->format, &object);
    return object;
}
