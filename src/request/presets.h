/* Presets: named sets of values, which a request's own values override.
 *
 * `presets` maps each name to an object of values with an optional "description". It is borrowed,
 * read-only and may be NULL. Stateless.
 */
#pragma once

#include "params/settings.h"

enum { PRESET_NAME_MAX = 64 };

extern const struct param_table preset_params;

/* By name, as text_same_name() compares them. Borrowed, or NULL. */
json_t *presets_find(json_t *presets, const char *wanted);

/* Adds the values of any token and then any preset that has not been applied yet, each as a new
 * tier. A preset may hold a token. */
bool presets_apply(json_t *presets, struct args *args, struct error *error);

/* A preset's values without its description. A new reference, or NULL. */
json_t *preset_values(json_t *preset);
