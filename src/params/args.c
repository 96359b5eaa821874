#include "params/args.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistr.h>

#include "base/text.h"
#include "base/url.h"

void args_clear(struct args *args) {
    for (size_t i = 0; i < args->count; i++)
        json_decref(args->items[i].value);
    blob_release(args->passed_on);
    args->passed_on = NULL;
    args->count = 0;
    args->tier = 0;
}

void args_next_tier(struct args *args) {
    args->tier++;
}

static struct arg *find(struct args *args, const char *name) {
    for (size_t i = 0; i < args->count; i++)
        if (text_same_name(args->items[i].name, name))
            return &args->items[i];
    return NULL;
}

static bool is_cache_buster(const char *name) {
    size_t length = text_trim(&name, strlen(name));
    return name[0] == '_' || (length == 1 && (name[0] == 'v' || name[0] == 'V'));
}

/* They mean nothing here, but a proxy in front may want them on the URLs that we write. */
static bool pass_on(struct args *args, const char *name, const char *text, struct error *error) {
    size_t length = text_trim(&name, strlen(name));
    if (name[0] != '_' || args->tier > 0)
        return true;
    char *trimmed = strndup(name, length);
    bool passed = trimmed && url_add_pair(&args->passed_on, trimmed, text);
    free(trimmed);
    return passed || error_no_memory(error);
}

static bool pass_on_json(struct args *args, const char *name, const json_t *value,
                         struct error *error) {
    char *text =
        json_is_number(value) || json_is_boolean(value) ? json_dumps(value, JSON_ENCODE_ANY) : NULL;
    bool passed = !text || pass_on(args, name, text, error);
    free(text);
    return passed;
}

static bool store(struct args *args, const char *written, json_t *value, struct error *error) {
    struct arg arg = {.value = value, .tier = args->tier};
    size_t length = text_trim(&written, strlen(written));
    if (length >= sizeof arg.name)
        return error_invalid(error, written, "unknown parameter %s", quote(written).text);
    memcpy(arg.name, written, length);

    struct arg *place = find(args, arg.name);
    if (place && place->tier == args->tier)
        return error_invalid(error, arg.name, "%s is given twice; give it once",
                             quote(arg.name).text);
    if (place && !json_is_null(place->value))
        return true;
    if (!place && args->count == ARGS_MAX)
        return error_invalid(error, arg.name, "more than %d parameters; no request takes so many",
                             ARGS_MAX);
    *(place ? place : &args->items[args->count++]) = arg;
    json_incref(value);
    return true;
}

bool args_add_text(struct args *args, const char *name, const char *text, struct error *error) {
    if (is_cache_buster(name))
        return pass_on(args, name, text, error);
    size_t length = text_trim(&text, strlen(text));
    json_t *value = json_stringn(text, length);
    if (!value && !u8_check((const uint8_t *)text, length))
        return error_no_memory(error);
    if (!value)
        return error_invalid(error, name, "the value of %s is not UTF-8 text: %s", quote(name).text,
                             quote(text).text);
    bool stored = store(args, name, value, error);
    json_decref(value);
    return stored;
}

bool args_add_object(struct args *args, json_t *object, struct error *error) {
    const char *name;
    json_t *value;
    json_object_foreach (object, name, value) {
        bool added = json_is_string(value)
                         ? args_add_text(args, name, json_string_value(value), error)
                     : is_cache_buster(name) ? pass_on_json(args, name, value, error)
                                             : store(args, name, value, error);
        if (!added)
            return false;
    }
    return true;
}

static bool add_pair(struct args *args, char *pair, struct error *error) {
    char *name = strsep(&pair, "=");
    if (!url_decode(name, true) || (pair && !url_decode(pair, true)))
        return error_invalid(error, name, "%s holds a NUL character (%%00); leave it out",
                             quote(name).text);
    if (!pair && !is_cache_buster(name))
        return error_invalid(error, name, "%s has no value; write it as NAME=VALUE",
                             quote(name).text);
    return pair ? args_add_text(args, name, pair, error) : pass_on(args, name, NULL, error);
}

bool args_add_query(struct args *args, const char *query, struct error *error) {
    char *copy = strdup(query);
    if (!copy)
        return error_no_memory(error);
    bool added = true;
    char *rest = NULL;
    for (char *pair = strtok_r(copy, "&", &rest); pair && added; pair = strtok_r(NULL, "&", &rest))
        added = add_pair(args, pair, error);
    free(copy);
    return added;
}

char *args_add_target(struct args *args, const char *target, struct error *error) {
    const char *query = strchr(target, '?');
    char *path = strndup(target, query ? (size_t)(query - target) : strlen(target));
    if (!path)
        error_no_memory(error);
    else if (!url_decode(path, false))
        error_invalid(error, NULL, "the path holds a NUL character (%%00); leave it out");
    else if (!query || args_add_query(args, query + 1, error))
        return path;
    free(path);
    return NULL;
}

bool args_force(struct args *args, const char *name, const char *text, struct error *error) {
    struct arg *arg = find(args, name);
    if (arg) {
        json_decref(arg->value);
        *arg = args->items[--args->count];
    }
    return args_add_text(args, name, text, error);
}

bool args_waiting(struct args *args, const char *name) {
    const struct arg *arg = find(args, name);
    return arg && !arg->used && !json_is_null(arg->value);
}

bool args_expect_none(const struct args *args, const char *rule, struct error *error) {
    for (const struct arg *arg = args->items; arg < args->items + args->count; arg++)
        if (!arg->used)
            return error_invalid(error, arg->name, "%s, not %s", rule, quote(arg->name).text);
    return true;
}

const struct arg *args_take(struct args *args, const char *name) {
    struct arg *arg = find(args, name);
    if (!arg)
        return NULL;
    arg->used = true;
    return json_is_null(arg->value) ? NULL : arg;
}

/* NULL unless the value is a whole number whose digits are known: past 2^53, a double has lost
 * some. */
static json_t *digits_of(const json_t *value) {
    if (json_is_integer(value))
        return json_sprintf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    double real = json_real_value(value);
    bool whole = json_is_real(value) && real == floor(real) && fabs(real) < 0x1p53;
    return whole ? json_sprintf("%.0f", real + 0.0) : NULL;
}

const struct arg *args_take_text(struct args *args, const char *name) {
    struct arg *arg = find(args, name);
    json_t *digits = arg ? digits_of(arg->value) : NULL;
    if (digits) {
        json_decref(arg->value);
        arg->value = digits;
    }
    return args_take(args, name);
}
