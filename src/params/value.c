/* NOLINTBEGIN(misc-no-recursion): lists go only as deep as their declarations */
#include "params/value.h"

#include <sodium/utils.h>
#include <stdlib.h>

#include "base/json.h"
#include "base/text.h"

void value_clear(const struct param *param, struct value *value) {
    for (size_t i = 0; param->type == PARAM_LIST && i < value->count; i++)
        value_clear(param->item, &value->items[i]);
    free(value->bytes);
    *value = VALUE_NONE;
}

void value_add_to_key(const struct param *param, const struct value *value, struct key_draft *key) {
    bool is_word = value->word != NO_WORD;
    key_add_text(key, is_word ? param_word(param, (size_t)value->word) : "");
    if (is_word)
        return;
    switch (param->type) {
    case PARAM_PAIR:
        key_add_number(key, value->second);
        /* fall through */
    case PARAM_NUMBER:
    case PARAM_INTEGER:
    case PARAM_SIZE:
    case PARAM_BOOLEAN:
    case PARAM_CHOICE:
        key_add_number(key, value->number);
        return;
    case PARAM_TEXT:
    case PARAM_BLOB:
        key_add_text(key, value->bytes ? "some" : "none");
        if (value->bytes)
            key_add_bytes(key, value->bytes, value->count);
        return;
    case PARAM_LIST:
        key_add_integer(key, value->items ? (int64_t)value->count : -1);
        for (size_t i = 0; value->items && i < value->count; i++)
            value_add_to_key(param->item, &value->items[i], key);
        return;
    }
}

static json_t *blob_to_json(const struct value *value) {
    size_t size = sodium_base64_encoded_len(value->count, sodium_base64_VARIANT_ORIGINAL);
    char *letters = malloc(size);
    json_t *url = letters
                      ? json_sprintf("data:;base64,%s",
                                     sodium_bin2base64(letters, size, value->bytes, value->count,
                                                       sodium_base64_VARIANT_ORIGINAL))
                      : NULL;
    free(letters);
    return url;
}

/* A lone choice stands for a list of one. */
static json_t *list_to_json(const struct param *item, const struct value *value) {
    if (item->type == PARAM_CHOICE && value->count == 1)
        return value_to_json(item, &value->items[0]);
    json_t *list = json_array();
    for (const struct value *at = value->items; at < value->items + value->count; at++)
        json_push(&list, item->type == PARAM_PAIR ? json_pack("[oo]", json_from_number(at->number),
                                                              json_from_number(at->second))
                                                  : value_to_json(item, at));
    return list;
}

json_t *value_to_json(const struct param *param, const struct value *value) {
    if (value->word != NO_WORD)
        return json_string(param_word(param, (size_t)value->word));
    switch (param->type) {
    case PARAM_NUMBER:
    case PARAM_INTEGER:
    case PARAM_SIZE:
        return json_from_number(value->number);
    case PARAM_BOOLEAN:
        return json_boolean(value->number != 0);
    case PARAM_PAIR:
        return json_sprintf("%s,%s", numeral(value->number).text, numeral(value->second).text);
    case PARAM_TEXT:
        return value->text ? json_string(value->text) : json_null();
    case PARAM_BLOB:
        return value->bytes ? blob_to_json(value) : json_null();
    case PARAM_LIST:
        return value->items ? list_to_json(param->item, value) : json_null();
    case PARAM_CHOICE:
        break;
    }
    return json_null();
}

/* NOLINTEND(misc-no-recursion) */
