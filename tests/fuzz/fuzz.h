/* What the fuzzers share. Each starts from the lines of its file in seeds/. */
#pragma once

#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "cli/options.h"
#include "routes/routes.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The input up to its first NUL, for the caller to free. */
static inline char *text_of(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    assert(text);
    return text;
}

/* A refusal must blame the input, and say why on one line. */
static inline void check_refusal(const struct error *error) {
    assert(error->kind == ERROR_INVALID || error->kind == ERROR_NOT_FOUND ||
           error->kind == ERROR_CONFLICT);
    assert(error->detail[0] && !strpbrk(error->detail, "\r\n"));
}

/* The default limits, and one preset. */
static inline const struct policy *fuzz_policy(void) {
    static const char text[] = "{\"presets\": {\"hills\": {\"octaves\": 3, \"range\": \"fit\"}}}";
    static struct options options;
    static struct policy policy;
    if (!policy.presets) {
        struct blob *config = NULL;
        bool read = blob_append(&config, text, strlen(text)) &&
                    options_read_with(&options, config, "fuzz.json", &(struct error){0});
        assert(read);
        blob_release(config);
        policy = options_policy(&options, NULL);
    }
    return &policy;
}

/* Checks a request as the server does, without generating it. */
static inline void prepare(const char *target, struct args *args) {
    struct call call;
    struct error error = {0};
    bool found = routes_call(&call, fuzz_policy(), target, args, &error);
    call.base_url = "http://localhost";
    const struct plan *plan = found ? call.path.route.plan(&call, &error) : NULL;
    if (plan)
        assert(plan->size > 0 || plan->size == SIZE_UNKNOWN);
    else
        check_refusal(&error);
    plan_release(plan);
}

/* The same for every route that takes its parameters flat. */
static inline void prepare_everywhere(const struct args *args) {
    static const char *const paths[] = {
        "/v1/tiles/3/1/2.png", "/v1/tiles/3/1/2@2x.tif", "/v1/heightmap.png", "/v1/image",
        "/v1/point",           "/v1/tile.json",          "/v1/style.json"};
    for (size_t i = 0; i < COUNT(paths); i++) {
        struct args copy = *args;
        for (size_t j = 0; j < copy.count; j++)
            json_incref(copy.items[j].value);
        if (copy.passed_on)
            blob_retain(copy.passed_on);
        prepare(paths[i], &copy);
        args_clear(&copy);
    }
}
