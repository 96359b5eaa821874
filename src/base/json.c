#include "base/json.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static _Thread_local enum { UNGUARDED, GUARDED, FAILED } guard;

/* After one failure the rest fail too. A parser that has dropped a string's closing quotation mark
 * would otherwise go on to copy the string, and overrun its buffers. */
static void *allocate(size_t size) {
    void *memory = guard == FAILED ? NULL : malloc(size);
    if (!memory && guard == GUARDED)
        guard = FAILED;
    return memory;
}

void json_init(void) {
    json_set_alloc_funcs(allocate, free);
}

void json_guard_begin(void) {
    assert(guard == UNGUARDED);
    guard = GUARDED;
}

bool json_guard_end(void) {
    bool sound = guard != FAILED;
    guard = UNGUARDED;
    return sound;
}

/* jansson names a repeated key only in its message: duplicate object key near '"seed"'. */
static void report_repeat(const json_error_t *fault, struct error *error) {
    char name[sizeof fault->text] = "";
    const char *start = strchr(fault->text, '"'), *end = strrchr(fault->text, '"');
    if (start != end)
        memcpy(name, start + 1, (size_t)(end - start - 1));
    error_invalid(error, name, "the key %s at line %d is given twice; give it once",
                  name[0] ? quote(name).text : "that ends", fault->line);
}

static void report(const json_error_t *fault, struct error *error) {
    char cause[200];
    text_escape(cause, sizeof cause, fault->text);
    switch (json_error_code(fault)) {
    case json_error_out_of_memory:
        error_no_memory(error);
        break;
    case json_error_duplicate_key:
        report_repeat(fault, error);
        break;
    case json_error_numeric_overflow:
        error_invalid(error, NULL,
                      "the number at line %d, column %d is too large; if it is a seed, put it in "
                      "quotation marks",
                      fault->line, fault->column);
        break;
    default:
        error_invalid(error, NULL, "not JSON in UTF-8 at line %d, column %d: %s", fault->line,
                      fault->column, cause);
    }
}

json_t *json_read_object(const char *text, size_t size, struct error *error) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    size_t skip = size >= 3 && memcmp(text, byte_order_mark, 3) == 0 ? 3 : 0;
    json_error_t fault = {0};
    json_t *document =
        json_loadb(text + skip, size - skip, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &fault);
    if (json_is_object(document))
        return document;
    if (document)
        error_invalid(error, NULL, "the JSON must be an object, such as {\"name\": 1}");
    else
        report(&fault, error);
    json_decref(document);
    return NULL;
}

json_t *json_from_number(double number) {
    bool whole = fabs(number) <= 0x1p53 && number == floor(number);
    return whole ? json_integer((json_int_t)number) : json_real(number);
}

static void discard(json_t **container) {
    json_decref(*container);
    *container = NULL;
}

void json_put(json_t **object, const char *name, json_t *value) {
    if (json_object_set_new(*object, name, value) != 0)
        discard(object);
}

void json_merge(json_t **object, json_t *other) {
    if (json_object_update_new(*object, other) != 0)
        discard(object);
}

void json_push(json_t **array, json_t *value) {
    if (json_array_append_new(*array, value) != 0)
        discard(array);
}

struct output {
    struct blob *blob;
    bool failed; /* remembered, since jansson ignores a failure to write a key */
};

static int append(const char *bytes, size_t size, void *context) {
    struct output *output = context;
    output->failed = output->failed || !blob_append(&output->blob, bytes, size);
    return output->failed ? -1 : 0;
}

struct blob *json_write(json_t *document, size_t flags) {
    struct output output = {0};
    bool written = document && json_dump_callback(document, append, &output, flags) == 0 &&
                   append("\n", 1, &output) == 0;
    json_decref(document);
    if (written)
        return output.blob;
    blob_release(output.blob);
    return NULL;
}
