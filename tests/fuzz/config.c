/* A config file. One that is accepted must print as one that means the same. */
#include "base/json.h"
#include "fuzz.h"

/* Takes over the text. The options in force, or NULL. */
static json_t *read_config(struct blob *text) {
    struct options options = {0};
    struct error error = {0};
    bool read = options_read_with(&options, text, "fuzz.json", &error);
    json_t *in_force = read ? options_to_json(&options) : NULL;
    if (!in_force) {
        check_refusal(&error);
        assert(strstr(error.detail, "fuzz.json"));
    }
    options_clear(&options);
    blob_release(text);
    return in_force;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct blob *text = NULL;
    json_t *first = blob_append(&text, data, size) ? read_config(text) : NULL;
    if (first) {
        json_t *second = read_config(json_write(json_incref(first), 0));
        assert(json_equal(first, second));
        json_decref(second);
    }
    json_decref(first);
    return 0;
}
