#include "params/schema.h"

#include "base/json.h"

static const char *const type_names[] = {
    [PARAM_NUMBER] = "number",   [PARAM_INTEGER] = "integer", [PARAM_SIZE] = "string",
    [PARAM_BOOLEAN] = "boolean", [PARAM_PAIR] = "string",     [PARAM_TEXT] = "string",
    [PARAM_CHOICE] = "string",   [PARAM_BLOB] = "string",
};

static json_t *words_of(const struct param *param) {
    json_t *words = json_array();
    for (size_t i = 0; param_word(param, i); i++)
        json_push(&words, json_string(param_word(param, i)));
    return words;
}

static json_t *numbers_of(const struct param *param) {
    json_t *numbers = json_array();
    for (const double *number = param->only; *number; number++)
        json_push(&numbers, json_from_number(*number));
    return numbers;
}

static json_t *scalar_schema(const struct param *param) {
    const char *type = type_names[param->type];
    bool is_number = param->type == PARAM_NUMBER || param->type == PARAM_INTEGER;
    bool takes_words_too = is_number && param_word(param, 0);

    json_t *schema = json_object();
    json_put(&schema, "type",
             takes_words_too ? json_pack("[ss]", type, "string") : json_string(type));
    if (is_number) {
        json_put(&schema, "minimum", json_from_number(param->min));
        json_put(&schema, "maximum", json_from_number(param->max));
    }
    if (takes_words_too)
        json_put(&schema, "anyOf", json_pack("[{ss}{so}]", "type", type, "enum", words_of(param)));
    if (param->type == PARAM_CHOICE)
        json_put(&schema, "enum", words_of(param));
    if (param->only)
        json_put(&schema, "enum", numbers_of(param));
    return schema;
}

json_t *schema_of_pair(void) {
    return json_pack("{ss s{ss} si si}", "type", "array", "items", "type", "number", "minItems", 2,
                     "maxItems", 2);
}

/* NOLINTBEGIN(misc-no-recursion): lists go only as deep as their declarations */

static json_t *record_schema(const struct param *param) {
    json_t *members = json_object();
    for (size_t i = 0; i < param->members.count; i++)
        json_put(&members, param->members.params[i].name,
                 schema_of(&param->members.params[i], NULL));
    return json_pack("{ss so sb}", "type", "object", "properties", members, "additionalProperties",
                     false);
}

static json_t *list_schema(const struct param *param) {
    const struct param *item = param->item;
    json_t *items = item->type == PARAM_LIST     ? list_schema(item)
                    : item->type == PARAM_RECORD ? record_schema(item)
                    : item->type == PARAM_PAIR   ? schema_of_pair()
                                                 : scalar_schema(item);
    json_t *list = json_pack("{ss so}", "type", "array", "items", items);
    return item->type == PARAM_CHOICE ? json_pack("{s[oo]}", "anyOf", scalar_schema(item), list)
                                      : list;
}

json_t *schema_of(const struct param *param, const struct value *fallback) {
    json_t *schema = param->type == PARAM_LIST ? list_schema(param) : scalar_schema(param);
    if (fallback)
        json_put(&schema, "default",
                 param->type == PARAM_BLOB ? json_string("") : value_to_json(param, fallback));
    json_put(&schema, "description", json_string(param->description));
    return schema;
}

/* NOLINTEND(misc-no-recursion) */

void schema_add(const struct settings *defaults, json_t **object) {
    for (size_t i = 0; i < defaults->table->count; i++) {
        const struct param *param = &defaults->table->params[i];
        json_put(object, param->name, schema_of(param, &defaults->values[i]));
    }
}
