/* The config file: a JSON object of options, and `presets`. Stateless. */
#pragma once

#include "base/blob.h"
#include "params/args.h"
#include "params/param.h"

/* Adds the options, which `tables` declare, to `args`, and sets *presets, if there are any, to a
 * new reference. Every preset is tried as a request, so that a mistake shows at start-up. */
bool config_read(const struct blob *text, const char *file_name, const struct param_table *tables,
                 size_t count, struct args *args, json_t **presets, struct error *error);

/* `own`, which may be NULL, and then the shipped presets that have other names. A new reference, or
 * NULL. */
json_t *config_with_shipped_presets(json_t *own, struct error *error);
