#include "params/settings.h"

#include <assert.h>

#include "base/json.h"
#include "base/text.h"

const struct param *param_table_find(const struct param_table *table, const char *name) {
    for (size_t i = 0; i < table->count; i++)
        if (text_same_name(table->params[i].name, name))
            return &table->params[i];
    return NULL;
}

bool settings_read(struct settings *settings, const struct param_table *table, struct args *args,
                   struct error *error) {
    assert(table->count <= SETTINGS_MAX);
    settings->table = table;
    for (size_t i = 0; i < table->count; i++) {
        const struct param *param = &table->params[i];
        const struct arg *arg = param->type == PARAM_TEXT ? args_take_text(args, param->name)
                                                          : args_take(args, param->name);
        if (!arg)
            settings->values[i] = param_default(param);
        else if (param_parse(param, arg->value, &settings->values[i], error))
            settings->values[i].layer = arg->layer;
        else
            return false;
    }
    return true;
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
    if (a->layer == b->layer)
        return error_invalid(error, params[other].name, "give %s or %s, not both", params[one].name,
                             params[other].name);
    int loser = a->layer > b->layer ? one : other;
    settings->values[loser] = param_default(&params[loser]);
    return true;
}

void settings_add_to_key(const struct settings *settings, struct key_draft *key) {
    for (size_t i = 0; i < settings->table->count; i++) {
        const struct param *param = &settings->table->params[i];
        const struct value *value = &settings->values[i];
        if (param->type == PARAM_TEXT)
            continue;
        bool is_word = value->word != NO_WORD;
        key_add_text(key, is_word ? param_word(param, (size_t)value->word) : "");
        if (!is_word)
            key_add_number(key, value->number);
        if (!is_word && param->type == PARAM_PAIR)
            key_add_number(key, value->second);
    }
}

json_t *value_to_json(const struct param *param, const struct value *value) {
    if (value->word != NO_WORD)
        return json_string(param_word(param, (size_t)value->word));
    switch (param->type) {
    case PARAM_BOOLEAN:
        return json_boolean(value->number != 0);
    case PARAM_PAIR:
        return json_sprintf("%s,%s", numeral(value->number).text, numeral(value->second).text);
    case PARAM_TEXT:
        return value->text ? json_string(value->text) : json_null();
    case PARAM_CHOICE:
        return json_null();
    default:
        return json_from_number(value->number);
    }
}

void settings_add_to_json(const struct settings *settings, json_t **object) {
    for (size_t i = 0; i < settings->table->count; i++) {
        const struct param *param = &settings->table->params[i];
        if (param->type != PARAM_TEXT)
            json_put(object, param->name, value_to_json(param, &settings->values[i]));
    }
}
