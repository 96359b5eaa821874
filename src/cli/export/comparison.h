/* Compares the description of an export that is there with that of the one asked for. Stateless. */
#pragma once

#include "cli/export/description.h"
#include "cli/export/order.h"

/* Whether the tiles that were stored are those that are wanted. If not, the error names the first
 * difference. */
bool comparison_matches(const json_t *stored, const struct order *order, struct error *error);
