/* The schemas of the replies that are JSON. Stateless.
 *
 * They allow members that they do not name, so that a client outlasts additions. The tests hold
 * every real reply to the named ones.
 */
#pragma once

#include <jansson.h>

/* Adds each by name, and a refusal's as Problem, as json_put() does. */
void openapi_add_documents(json_t **schemas);

/* The schema of what a path returns, as a reference to one of those. NULL for lack of memory. */
json_t *openapi_document_at(const char *path);
