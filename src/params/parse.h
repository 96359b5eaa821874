/* Reads one value as people write it, in text or in JSON. Stateless. */
#pragma once

#include "base/error.h"
#include "params/value.h"

/* Reads and checks it. A PARAM_TEXT must be a JSON string by then. The caller clears the value,
 * even after a failure. */
bool parse_value(const struct param *param, const json_t *input, struct value *value,
                 struct error *error);

/* The same for its default. False only for lack of memory. */
bool parse_default(const struct param *param, struct value *value, struct error *error);

/* Reads a decimal number that fills `text`, apart from spaces around it. */
bool parse_number(const char *text, size_t length, double *number);
