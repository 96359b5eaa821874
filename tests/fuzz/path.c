/* A request's target: its escapes, its route and a tile's numbers. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *target = text_of(data, size);
    struct args args = {0};
    struct error error = {0};
    char *path = args_add_target(&args, target, &error);
    if (path)
        product_destroy(prepare(path, &args));
    else
        check_refusal(&error);
    args_clear(&args);
    free(path);
    free(target);
    return 0;
}
