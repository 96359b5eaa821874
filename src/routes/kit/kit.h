/* /v1/kit.zip: all that one game engine needs for a window, as a batch that the server lists.
 * Stateless. */
#pragma once

#include "routes/route.h"

const struct plan *kit_plan(const struct call *call, struct error *error);
