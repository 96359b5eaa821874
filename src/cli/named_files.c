#include "cli/named_files.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "params/parse.h"
#include "request/vocabulary.h"

static struct blob *read_beside(const char *path, const char *beside, size_t limit,
                                struct error *error) {
    const char *slash = beside && path[0] != '/' ? strrchr(beside, '/') : NULL;
    char *whole;
    if (asprintf(&whole, "%.*s%s", slash ? (int)(slash + 1 - beside) : 0, slash ? beside : "",
                 path) < 0) {
        error_no_memory(error);
        return NULL;
    }
    struct blob *blob = file_read(whole, limit, error);
    free(whole);
    return blob;
}

static struct blob *decode(const struct param *param, const json_t *url, struct error *error) {
    struct value value;
    struct blob *blob = NULL;
    if (parse_value(param, url, &value, error) && !blob_append(&blob, value.bytes, value.count))
        error_no_memory(error);
    value_clear(param, &value);
    return blob;
}

/* Changes the string in place. */
static bool hold(const char *name, json_t *value, const char *beside, struct error *error) {
    const struct param *param = vocabulary_find(name);
    const char *text = json_string_value(value);
    if (!param || param->type != PARAM_BLOB || !text || !*text || held_is_name(text))
        return true;
    struct blob *blob = text[0] == '@' ? read_beside(text + 1, beside, (size_t)param->max, error)
                                       : decode(param, value, error);
    if (!blob)
        return text[0] == '@' && error_prefix(error, "%s", param->name);
    const struct held_file *file = held_add(blob);
    return (file && json_string_set(value, file->name) == 0) || error_no_memory(error);
}

static bool names_a_file(const json_t *value) {
    return json_is_string(value) && json_string_value(value)[0] == '@';
}

bool named_files_in_args(struct args *args, struct error *error) {
    for (struct arg *arg = args->items; arg < args->items + args->count; arg++) {
        size_t index;
        json_t *entry;
        if (names_a_file(arg->value) ? !hold(arg->name, arg->value, NULL, error)
                                     : !named_files_in_object(arg->value, NULL, error))
            return false;
        json_array_foreach (arg->value, index, entry) { /* of a batch */
            if (!named_files_in_object(entry, NULL, error))
                return false;
        }
    }
    return true;
}

/* A preset's data: URL is held too, so that no request has to decode it again. */
bool named_files_in_object(json_t *object, const char *beside, struct error *error) {
    const char *name;
    json_t *value;
    json_object_foreach (object, name, value) {
        if ((beside || names_a_file(value)) && !hold(name, value, beside, error))
            return false;
    }
    return true;
}
