/* What OpenAPI says of requests, from the parameter tables. Stateless.
 *
 * Each function returns a new reference, or NULL for lack of memory.
 */
#pragma once

#include "routes/route.h"

/* The components: every parameter's schema by name, and how each goes in a query. */
json_t *openapi_parameter_schemas(void);
json_t *openapi_query_components(void);

/* What a route takes by GET and by POST, as references to those. */
json_t *openapi_query(const struct route *route);
json_t *openapi_body(const struct route *route);
