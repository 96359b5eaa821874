#include "params/parse.h"

#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <sodium/utils.h>
#include <stdlib.h>
#include <strings.h>

#include "base/json.h"
#include "base/text.h"

bool parse_number(const char *text, size_t length, double *number) {
    char copy[64] = "";
    length = text_trim(&text, length);
    if (length == 0 || length >= sizeof copy)
        return false;
    for (size_t i = 0; i < length; i++) {
        /* A query string turns the plus of 1e+5 into a space. */
        bool was_plus = text[i] == ' ' && i > 0 && (text[i - 1] == 'e' || text[i - 1] == 'E');
        copy[i] = (char)(was_plus ? '+' : text[i]);
    }
    char *end;
    *number = strtod(copy, &end) + 0.0;
    return *end == '\0' && strspn(copy, "0123456789+-.eE") == length && isfinite(*number);
}

static bool parse_size(const char *text, double *bytes) {
    static const char prefixes[] = "KMGT";
    size_t digits = strspn(text, "0123456789. ");
    const char *unit = text + digits;
    if (!parse_number(text, digits, bytes))
        return false;
    const char *prefix = *unit ? strchr(prefixes, toupper((unsigned char)*unit)) : NULL;
    if (prefix) {
        *bytes = floor(ldexp(*bytes, 10 * (int)(prefix - prefixes + 1)));
        unit += tolower((unsigned char)unit[1]) == 'i' ? 2 : 1;
    }
    return *unit == '\0' || strcasecmp(unit, "B") == 0;
}

static bool parse_boolean(const char *text, double *truth) {
    static const char *const words[] = {"false", "true", "0", "1", "no", "yes", "off", "on"};
    for (size_t i = 0; i < COUNT(words); i++) {
        if (strcasecmp(text, words[i]) == 0) {
            *truth = (double)(i % 2);
            return true;
        }
    }
    return false;
}

static bool parse_pair(const char *text, struct value *value) {
    size_t length = strlen(text);
    if (text[0] == '[' && text[length - 1] == ']') {
        text++;
        length -= 2;
    }
    const char *comma = memchr(text, ',', length);
    return comma && parse_number(text, (size_t)(comma - text), &value->number) &&
           parse_number(comma + 1, (size_t)(text + length - comma - 1), &value->second);
}

static bool scalar_from_text(const struct param *param, const char *text, struct value *value) {
    if ((value->word = param_word_index(param, text)) != NO_WORD)
        return true;
    switch (param->type) {
    case PARAM_NUMBER:
    case PARAM_INTEGER:
        return parse_number(text, strlen(text), &value->number);
    case PARAM_SIZE:
        return parse_size(text, &value->number);
    case PARAM_BOOLEAN:
        return parse_boolean(text, &value->number);
    case PARAM_PAIR:
        return parse_pair(text, value);
    default:
        return false;
    }
}

static bool number_from_json(const json_t *input, double *number) {
    if (json_is_string(input))
        return parse_number(json_string_value(input), json_string_length(input), number);
    *number = json_number_value(input) + 0.0;
    return json_is_number(input);
}

static bool scalar_from_json(const struct param *param, const json_t *input, struct value *value) {
    if (json_is_number(input))
        return scalar_from_text(param, numeral(json_number_value(input)).text, value);
    if (json_is_boolean(input) && param->type == PARAM_BOOLEAN) {
        value->number = json_is_true(input);
        return true;
    }
    return param->type == PARAM_PAIR && json_array_size(input) == 2 &&
           number_from_json(json_array_get(input, 0), &value->number) &&
           number_from_json(json_array_get(input, 1), &value->second);
}

static bool within(const struct param *param, double number) {
    const double *allowed = param->only;
    while (allowed && *allowed && *allowed != number)
        allowed++;
    return (!allowed || *allowed) && number >= param->min && number <= param->max;
}

static bool in_range(const struct param *param, const struct value *value) {
    if (value->word != NO_WORD)
        return true;
    switch (param->type) {
    case PARAM_NUMBER:
        return within(param, value->number);
    case PARAM_INTEGER:
    case PARAM_SIZE:
        return within(param, value->number) && value->number == floor(value->number);
    case PARAM_PAIR:
        return within(param, value->number) && within(param, value->second);
    default:
        return true;
    }
}

static struct quoted show(const json_t *input) {
    if (json_is_string(input))
        return quote(json_string_value(input));
    struct quoted shown = {""};
    if (json_is_number(input))
        text_append(shown.text, sizeof shown.text, "%s", numeral(json_number_value(input)).text);
    else if (json_is_boolean(input))
        text_append(shown.text, sizeof shown.text, json_is_true(input) ? "true" : "false");
    else
        text_append(shown.text, sizeof shown.text, json_is_array(input) ? "this list" : "this");
    return shown;
}

static bool refuse(const struct param *param, struct quoted given, struct error *error) {
    char expected[400];
    param_expectation(param, expected, sizeof expected);
    return error_invalid(error, param->name, "%s must be %s, not %s", param->name, expected,
                         given.text);
}

static bool read_text(const struct param *param, const char *text, struct value *value,
                      struct error *error) {
    value->count = strlen(text);
    if ((double)value->count > param->max)
        return refuse(param, quote(text), error);
    return (value->text = strdup(text)) || error_no_memory(error);
}

static bool read_held(const struct param *param, const char *text, struct value *value,
                      struct error *error) {
    value->held = held_find(text);
    if (!value->held)
        return error_invalid(error, param->name,
                             held_is_name(text) ? "%s names a file that no preset has now; it may "
                                                  "have changed, so ask for the preset again"
                                                : "%s cannot name a file here; send it as a data: "
                                                  "URL in base64, or put it in a preset",
                             param->name);
    value->bytes = value->held->blob->bytes;
    value->count = value->held->blob->size;
    return true;
}

/* Any media type will do: whoever uses the bytes judges them. A query turns each plus into a space.
 */
static bool read_blob(const struct param *param, const char *text, struct value *value,
                      struct error *error) {
    static const char mark[] = ";base64,";
    const char *start = strncasecmp(text, "data:", 5) == 0 ? strcasestr(text, mark) : NULL;
    if (!start)
        return refuse(param, quote(text), error);
    char *letters = strdup(start + strlen(mark));
    size_t length = letters ? strlen(letters) : 0;
    if (!letters || !(value->bytes = malloc(length / 4 * 3 + 1))) {
        free(letters);
        return error_no_memory(error);
    }
    for (char *space = letters; (space = strchr(space, ' '));)
        *space = '+';
    bool decoded = sodium_base642bin(value->bytes, length / 4 * 3, letters, length, "\r\n",
                                     &value->count, NULL, sodium_base64_VARIANT_ORIGINAL) == 0;
    free(letters);
    return (decoded && (double)value->count <= param->max) || refuse(param, quote(text), error);
}

/* The items of a list's text, as a JSON array. NULL if it is not one. */
static json_t *split(const struct param *param, const char *text) {
    if (text[0] == '[' || param->item->type != PARAM_CHOICE)
        return json_loads(text, JSON_REJECT_DUPLICATES, NULL);
    json_t *list = json_array();
    do {
        size_t length = strcspn(text, ",");
        json_push(&list, json_stringn(text, length));
        text += length;
    } while (*text++);
    return list;
}

/* NOLINTBEGIN(misc-no-recursion): lists go only as deep as their declarations */

/* An argument comes trimmed, but the text inside its list does not. */
static bool read_item(const struct param *param, const json_t *input, struct value *value,
                      struct error *error) {
    const char *text = json_string_value(input);
    if (!text)
        return parse_value(param, input, value, error);
    size_t length = text_trim(&text, json_string_length(input));
    json_t *trimmed = json_stringn(text, length);
    bool read = trimmed ? parse_value(param, trimmed, value, error) : error_no_memory(error);
    json_decref(trimmed);
    return read;
}

static bool read_items(const struct param *param, const json_t *list, struct quoted given,
                       struct value *value, struct error *error) {
    size_t count = json_array_size(list);
    if (!json_is_array(list) || (double)count < param->min || (double)count > param->max)
        return refuse(param, given, error);
    if (!(value->items = calloc(MAX(count, 1), sizeof *value->items)))
        return error_no_memory(error);
    value->count = count;
    for (size_t i = 0; i < count; i++) {
        if (read_item(param->item, json_array_get(list, i), &value->items[i], error))
            continue;
        if (param->item->type == PARAM_RECORD) {
            snprintf(error->parameter, sizeof error->parameter, "%s", param->name);
            return error_prefix(error, "%s[%zu]", param->name, i);
        }
        text_append(error->detail, sizeof error->detail, "; a list looks like %s", param->example);
        return count > 1 ? error_prefix(error, "%s[%zu]", param->name, i) : false;
    }
    return true;
}

static bool read_member(const struct param_table *members, const char *name, const json_t *input,
                        struct value *values, struct error *error) {
    const struct param *member = param_table_find(members, name);
    if (!member) {
        char known[200] = "";
        for (size_t i = 0; i < members->count; i++)
            text_append_choice(known, sizeof known, members->params[i].name, i, members->count);
        return error_invalid(error, name, "there is no field %s; use %s", quote(name).text, known);
    }
    struct value *value = &values[member - members->params];
    if (value_given(value))
        return error_invalid(error, name, "%s is given twice; give it once", member->name);
    return json_is_null(input) || read_item(member, input, value, error);
}

static bool read_record(const struct param *param, const json_t *input, struct value *value,
                        struct error *error) {
    if (!(value->items = calloc(param->members.count, sizeof *value->items)))
        return error_no_memory(error);
    for (; value->count < param->members.count; value->count++)
        value->items[value->count] = VALUE_NONE;
    const char *name;
    json_t *member;
    json_object_foreach ((json_t *)input, name, member) {
        if (!read_member(&param->members, name, member, value->items, error))
            return false;
    }
    return true;
}

static bool read_list(const struct param *param, const char *text, struct value *value,
                      struct error *error) {
    struct value word = VALUE_NONE;
    if (param->item->type == PARAM_CHOICE && scalar_from_text(param->item, text, &word)) {
        if (!(value->items = malloc(sizeof word)))
            return error_no_memory(error);
        value->items[value->count++] = word;
        return true;
    }
    json_t *list = split(param, text);
    bool read = read_items(param, list, quote(text), value, error);
    json_decref(list);
    return read;
}

static bool read_string(const struct param *param, const char *text, struct value *value,
                        struct error *error) {
    switch (param->type) {
    case PARAM_TEXT:
        return read_text(param, text, value, error);
    case PARAM_BLOB:
        return !*text || (text[0] == '@' ? read_held : read_blob)(param, text, value, error);
    case PARAM_LIST:
        return read_list(param, text, value, error);
    default:
        return (scalar_from_text(param, text, value) && in_range(param, value)) ||
               refuse(param, quote(text), error);
    }
}

bool parse_value(const struct param *param, const json_t *input, struct value *value,
                 struct error *error) {
    *value = (struct value){.word = NO_WORD};
    if (json_is_string(input))
        return read_string(param, json_string_value(input), value, error);
    if (param->type == PARAM_LIST)
        return read_items(param, input, show(input), value, error);
    if (param->type == PARAM_RECORD && json_is_object(input))
        return read_record(param, input, value, error);
    return (scalar_from_json(param, input, value) && in_range(param, value)) ||
           refuse(param, show(input), error);
}

/* NOLINTEND(misc-no-recursion) */

bool parse_default(const struct param *param, struct value *value, struct error *error) {
    *value = VALUE_NONE;
    bool read = !param->fallback || read_string(param, param->fallback, value, error);
    assert(read || error->kind == ERROR_BUSY);
    return read;
}
