/* /v1/openapi.json: OpenAPI 3.1, from the routes, the formats and the parameter tables. Stateless.
 */
#pragma once

#include "routes/route.h"

const struct plan *openapi_plan(const struct call *call, struct error *error);
