#include "request/request.h"

#include "request/presets.h"

bool request_read(struct request *request, const struct policy *policy, struct args *args,
                  int density, struct error *error) {
    return presets_apply(policy->presets, args, error) && vocabulary_check(args, error) &&
           world_read(&request->world, args, error) &&
           placement_read(&request->placement, &request->world, args, error) &&
           data_read(&request->data, &request->world, args, error) &&
           picture_read(&request->picture, args, density, error);
}

bool request_finish(struct request *request, unsigned groups, const struct args *args,
                    struct error *error) {
    for (const struct arg *arg = args->items; arg < args->items + args->count; arg++)
        if (!arg->used && arg->tier == 0 && !json_is_null(arg->value))
            return vocabulary_misplaced(arg->name, &request->world, &request->picture, error);
    if (!(groups & GROUP_DATA))
        data_clear(&request->data);
    if (!(groups & GROUP_PICTURE))
        picture_clear(&request->picture);
    return true;
}

void request_clear(struct request *request) {
    world_clear(&request->world);
    settings_clear(&request->placement.settings);
    data_clear(&request->data);
    picture_clear(&request->picture);
    settings_clear(&request->route);
    settings_clear(&request->own);
}

/* The settings that it has, apart from the window's. NULL past the last. */
static const struct settings *settings_at(const struct request *request, size_t index) {
    const struct settings *const all[] = {&request->world.common,
                                          &request->world.own,
                                          &request->data.settings,
                                          &request->picture.common,
                                          &request->picture.style_settings,
                                          &request->picture.view_settings,
                                          &request->route,
                                          &request->own};
    for (size_t i = 0; i < COUNT(all); i++)
        if (all[i]->table && index-- == 0)
            return all[i];
    return NULL;
}

/* The world's two are in its own key already, which spares a large blob a second pass. */
void request_add_to_key(const struct request *request, struct key_draft *key) {
    const struct settings *settings;
    key_add_key(key, &request->world.key);
    placement_add_to_key(&request->placement, key);
    for (size_t i = 2; (settings = settings_at(request, i)); i++)
        settings_add_to_key(settings, key);
}

json_t *request_to_json(const struct request *request) {
    const struct settings *settings;
    json_t *object = json_object();
    for (size_t i = 0; (settings = settings_at(request, i)); i++)
        settings_add_to_json(settings, &object);
    return object;
}
