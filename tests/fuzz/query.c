/* A query string, on every route. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *query = text_of(data, size);
    struct args args = {0};
    struct error error = {0};
    if (args_add_query(&args, query, &error))
        prepare_everywhere(&args);
    else
        check_refusal(&error);
    args_clear(&args);
    free(query);
    return 0;
}
