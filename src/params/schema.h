/* Parameters described in JSON Schema's words, for the catalog. Stateless. */
#pragma once

#include "params/settings.h"

/* Describes each parameter in `object`, as json_put() does. The values are the defaults. */
void schema_add(const struct settings *defaults, json_t **object);

/* One parameter. A NULL `fallback` leaves the default out. */
json_t *schema_of(const struct param *param, const struct value *fallback);

/* An array of two numbers. */
json_t *schema_of_pair(void);
