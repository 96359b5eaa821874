/* A request's target: its escapes, its route and a tile's numbers. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *target = text_of(data, size);
    struct args args = {0};
    prepare(target, &args);
    args_clear(&args);
    free(target);
    return 0;
}
