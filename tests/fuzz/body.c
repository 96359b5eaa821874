/* A JSON body, on every route: as flat parameters, and as a batch. */
#include "base/json.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct args args = {0};
    struct error error = {0};
    json_t *body = json_read_object((const char *)data, size, &error);
    if (body && args_add_object(&args, body, &error)) {
        prepare_everywhere(&args);
        prepare("/v1/batch", &args);
    } else {
        check_refusal(&error);
    }
    args_clear(&args);
    json_decref(body);
    return 0;
}
