/* NOLINTBEGIN(misc-no-recursion): lists go only as deep as their declarations */
#include "params/value.h"

#include <sodium/utils.h>
#include <stdlib.h>

#include "base/json.h"
#include "base/text.h"

static size_t items_of(const struct param *param, const struct value *value) {
    return param->type == PARAM_LIST || param->type == PARAM_RECORD ? value->count : 0;
}

static const struct param *param_of_item(const struct param *param, size_t index) {
    return param->type == PARAM_LIST ? param->item : &param->members.params[index];
}

void value_clear(const struct param *param, struct value *value) {
    for (size_t i = 0; i < items_of(param, value); i++)
        value_clear(param_of_item(param, i), &value->items[i]);
    if (!value->held)
        free(value->bytes);
    *value = VALUE_NONE;
}

size_t value_size(const struct param *param, const struct value *value) {
    size_t size = items_of(param, value) > 0 || value->held ? 0 : value->count;
    for (size_t i = 0; i < items_of(param, value); i++)
        size += sizeof *value + value_size(param_of_item(param, i), &value->items[i]);
    return size;
}

static void add_blob_to_key(const struct value *value, struct key_draft *key) {
    struct key digest = value->held ? value->held->key : held_key_of(value->bytes, value->count);
    key_add_key(key, &digest);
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
        if (value->bytes && param->type == PARAM_BLOB)
            add_blob_to_key(value, key);
        else if (value->bytes)
            key_add_bytes(key, value->bytes, value->count);
        return;
    case PARAM_RECORD:
        for (size_t i = 0; i < value->count; i++) {
            key_add_integer(key, value_given(&value->items[i]));
            value_add_to_key(param_of_item(param, i), &value->items[i], key);
        }
        return;
    case PARAM_LIST:
        key_add_integer(key, value->items ? (int64_t)value->count : -1);
        for (size_t i = 0; value->items && i < value->count; i++)
            value_add_to_key(param->item, &value->items[i], key);
        return;
    }
}

static json_t *blob_to_json(const struct value *value) {
    if (value->held)
        return json_string(value->held->name);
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

static json_t *record_to_json(const struct param *param, const struct value *value) {
    json_t *object = json_object();
    for (size_t i = 0; i < value->count; i++) {
        const struct param *member = param_of_item(param, i);
        if (value_given(&value->items[i]))
            json_put(&object, member->name, value_to_json(member, &value->items[i]));
    }
    return object;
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
    case PARAM_RECORD:
        return record_to_json(param, value);
    case PARAM_CHOICE:
        break;
    }
    return json_null();
}

/* NOLINTEND(misc-no-recursion) */
