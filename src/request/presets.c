#include "request/presets.h"

#include "base/text.h"
#include "request/token.h"

static const struct param params[] = {
    {"preset", PARAM_TEXT, NULL, .max = PRESET_NAME_MAX,
     .description = "A named set of values, shipped or configured. The request's own values win."},
};

const struct param_table preset_params = PARAM_TABLE(params);

json_t *preset_values(json_t *preset) {
    json_t *values = json_copy(preset);
    json_object_del(values, "description");
    return values;
}

json_t *presets_find(json_t *presets, const char *wanted) {
    const char *name;
    json_t *preset;
    json_object_foreach (presets, name, preset) {
        if (text_same_name(name, wanted))
            return preset;
    }
    return NULL;
}

static json_t *find(json_t *presets, const char *wanted, struct error *error) {
    json_t *preset = presets_find(presets, wanted);
    if (preset)
        return preset;
    char known[400] = "";
    size_t index = 0;
    const char *name;
    json_object_foreach (presets, name, preset) {
        text_append_choice(known, sizeof known, name, index++, json_object_size(presets));
    }
    error_invalid(error, "preset", "there is no preset %s; use %s", quote(wanted).text, known);
    return NULL;
}

static bool add_preset(json_t *presets, struct args *args, struct error *error) {
    if (!args_waiting(args, params[0].name))
        return true;
    struct settings chosen = {0};
    json_t *preset = settings_read(&chosen, &preset_params, args, error)
                         ? find(presets, chosen.values[0].text, error)
                         : NULL;
    settings_clear(&chosen);
    if (!preset)
        return false;
    json_t *values = preset_values(preset);
    args_next_tier(args);
    bool added = values ? args_add_object(args, values, error) : error_no_memory(error);
    json_decref(values);
    return added;
}

bool presets_apply(json_t *presets, struct args *args, struct error *error) {
    return token_apply(args, error) && add_preset(presets, args, error) && token_apply(args, error);
}
