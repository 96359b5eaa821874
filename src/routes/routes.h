/* Every route under /v1/, and the way into this folder from above. Stateless. */
#pragma once

#include "routes/route.h"

route_list route_at;

/* Starts a call: finds the route of "/path?query", and adds the query to `args`. The caller may add
 * more, and then has the route make its plan. */
bool routes_call(struct call *call, const struct policy *policy, const char *target,
                 struct args *args, struct error *error);
