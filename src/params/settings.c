#include "params/settings.h"

#include <assert.h>

#include "base/json.h"
#include "params/parse.h"

void settings_clear(struct settings *settings) {
    for (size_t i = 0; settings->table && i < settings->table->count; i++)
        value_clear(&settings->table->params[i], &settings->values[i]);
    settings->table = NULL;
}

static bool read_value(const struct param *param, struct args *args, struct value *value,
                       struct error *error) {
    const struct arg *arg = param->type == PARAM_TEXT ? args_take_text(args, param->name)
                                                      : args_take(args, param->name);
    if (!arg)
        return parse_default(param, value, error);
    bool read = parse_value(param, arg->value, value, error);
    value->tier = arg->tier;
    return read;
}

bool settings_read(struct settings *settings, const struct param_table *table, struct args *args,
                   struct error *error) {
    assert(table->count <= SETTINGS_MAX);
    settings_clear(settings);
    settings->table = table;
    for (size_t i = 0; i < table->count; i++)
        if (!read_value(&table->params[i], args, &settings->values[i], error))
            return false;
    return true;
}

void settings_reset(struct settings *settings, int index) {
    const struct param *param = &settings->table->params[index];
    struct error unused;
    value_clear(param, &settings->values[index]);
    parse_default(param, &settings->values[index], &unused);
    assert(!settings->values[index].bytes);
}

double settings_derive(struct settings *settings, int index, double fallback) {
    struct value *value = &settings->values[index];
    if (!value_given(value))
        value->number = fallback;
    return value->number;
}

bool settings_either(struct settings *settings, int one, int other, struct error *error) {
    const struct value *a = &settings->values[one], *b = &settings->values[other];
    const struct param *params = settings->table->params;
    if (!value_given(a) || !value_given(b))
        return true;
    if (a->tier == b->tier)
        return error_invalid(error, params[other].name, "give %s or %s, not both", params[one].name,
                             params[other].name);
    settings_reset(settings, a->tier > b->tier ? one : other);
    return true;
}

size_t settings_size(const struct settings *settings) {
    size_t size = 0;
    for (size_t i = 0; i < settings->table->count; i++)
        size += value_size(&settings->table->params[i], &settings->values[i]);
    return size;
}

void settings_add_to_key(const struct settings *settings, struct key_draft *key) {
    for (size_t i = 0; i < settings->table->count; i++)
        value_add_to_key(&settings->table->params[i], &settings->values[i], key);
}

void settings_add_to_json(const struct settings *settings, json_t **object) {
    for (size_t i = 0; i < settings->table->count; i++) {
        const struct param *param = &settings->table->params[i];
        json_t *value = value_to_json(param, &settings->values[i]);
        if (!json_is_null(value))
            json_put(object, param->name, value);
    }
}
