#include "cli/config.h"

#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "cli/named_files.h"
#include "params/suggest.h"
#include "request/presets.h"
#include "request/request.h"

extern const char config_terraind_json[];

static bool check_preset_values(json_t *preset, struct error *error) {
    static const struct policy no_presets;
    struct args args = {0};
    struct request request = {0};
    json_t *values = preset_values(preset);
    bool valid = (values ? args_add_object(&args, values, error) : error_no_memory(error)) &&
                 (!args_waiting(&args, "preset") ||
                  error_invalid(error, "preset", "a preset cannot name another")) &&
                 request_read(&request, &no_presets, &args, 1, error) &&
                 settings_read(&request.route, &tile_params, &args, error);
    request_clear(&request);
    args_clear(&args);
    json_decref(values);
    return valid;
}

static bool check_preset(json_t *presets, const char *name, const char *file_name,
                         struct error *error) {
    json_t *preset = json_object_get(presets, name), *other;
    json_t *description = json_object_get(preset, "description");
    const char *other_name, *trimmed = name;
    size_t length = strlen(name);
    if (length == 0 || length > PRESET_NAME_MAX || text_trim(&trimmed, length) != length)
        return error_invalid(error, NULL,
                             "its name must be 1 to %d bytes, with no spaces around it",
                             PRESET_NAME_MAX);
    json_object_foreach (presets, other_name, other) {
        if (other != preset && text_same_name(name, other_name))
            return error_invalid(error, NULL, "requests could not tell it from %s",
                                 quote(other_name).text);
    }
    if (!json_is_object(preset) || (description && !json_is_string(description)))
        return error_invalid(error, NULL,
                             "it must be an object of parameters, with any description as text");
    return named_files_in_object(preset, file_name, error) && check_preset_values(preset, error);
}

static bool check_presets(json_t *presets, const char *file_name, struct error *error) {
    const char *name;
    json_t *preset;
    if (!json_is_object(presets))
        return error_invalid(error, NULL, "presets must be an object with a member for each");
    void *next;
    json_object_foreach_safe (presets, next, name, preset) {
        if (name[0] == '_' && !json_is_object(preset))
            json_object_del(presets, name); /* a comment */
        else if (!check_preset(presets, name, file_name, error))
            return error_prefix(error, "preset %s", quote(name).text);
    }
    return true;
}

static bool check_key(const char *name, const struct param_table *tables, size_t count,
                      struct error *error) {
    static const struct param presets_param[] = {{"presets"}};
    struct suggestion suggestion = {.typed = name};
    suggestion_consider(&suggestion, &(struct param_table)PARAM_TABLE(presets_param));
    for (size_t i = 0; i < count; i++)
        suggestion_consider(&suggestion, &tables[i]);
    if (suggestion.best && suggestion.distance == 0)
        return true;
    if (suggestion.best)
        return error_invalid(error, name, "unknown key %s: did you mean \"%s\"?", quote(name).text,
                             suggestion.best);
    return error_invalid(error, name, "unknown key %s; --help lists the options", quote(name).text);
}

bool config_read(const struct blob *text, const char *file_name, const struct param_table *tables,
                 size_t count, struct args *args, struct config_presets *presets,
                 struct error *error) {
    json_t *config = json_read_object((const char *)text->bytes, text->size, error);
    struct args own = {0};
    bool read = config && args_add_object(&own, config, error);
    for (size_t i = 0; read && i < own.count; i++)
        read = check_key(own.items[i].name, tables, count, error);
    const struct arg *given = read ? args_take(&own, "presets") : NULL;
    if (given) {
        presets->written = json_incref(given->value);
        presets->held = json_deep_copy(given->value);
        read =
            presets->held ? check_presets(presets->held, file_name, error) : error_no_memory(error);
    }
    read = read && args_add_object(args, config, error);
    args_clear(&own);
    json_decref(config);
    return read;
}

json_t *config_with_shipped_presets(json_t *own, struct error *error) {
    json_t *shipped = json_read_object(config_terraind_json, strlen(config_terraind_json), error);
    if (!shipped)
        return NULL;
    json_t *all = own ? json_copy(own) : json_object(), *preset;
    const char *name;
    json_object_foreach (json_object_get(shipped, "presets"), name, preset) {
        if (!presets_find(own, name))
            json_put(&all, name, json_incref(preset));
    }
    json_decref(shipped);
    if (!all)
        error_no_memory(error);
    return all;
}
