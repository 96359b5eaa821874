/* The small pieces that the OpenAPI document is built of. Stateless.
 *
 * Each function takes over the values that it is given, and returns NULL if any is NULL.
 */
#pragma once

#include "base/json.h"

static inline json_t *reference(const char *section, const char *name) {
    return json_pack("{so}", "$ref", json_sprintf("#/components/%s/%s", section, name));
}

static inline json_t *content_of(const char *media_type, json_t *schema) {
    return json_pack("{s{so}}", media_type, "schema", schema);
}

static inline json_t *of_type(const char *type) {
    return json_pack("{ss}", "type", type);
}

static inline json_t *list_of(json_t *item) {
    return json_pack("{ss so}", "type", "array", "items", item);
}
