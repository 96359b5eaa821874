/* The config file: a JSON object of options, and `presets`. Stateless. */
#pragma once

#include "base/blob.h"
#include "params/args.h"
#include "params/param.h"

/* A file's presets, or NULL for none. The owner releases both, even after a failure. */
struct config_presets {
    json_t *written;
    json_t *held; /* with the files that they name read, and named by their digests */
};

/* Adds the options, which `tables` declare, to `args`. Every preset is tried as a request, so that
 * a mistake shows at start-up. */
bool config_read(const struct blob *text, const char *file_name, const struct param_table *tables,
                 size_t count, struct args *args, struct config_presets *presets,
                 struct error *error);

/* `own`, which may be NULL, and then the shipped presets that have other names. A new reference, or
 * NULL. */
json_t *config_with_shipped_presets(json_t *own, struct error *error);
