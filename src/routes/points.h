/* /v1/point: the elevation, the normal and any layers at some positions. Stateless. */
#pragma once

#include "routes/route.h"

const struct plan *points_plan(const struct call *call, struct error *error);
