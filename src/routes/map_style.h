/* A whole MapLibre style: a picture on 3D terrain, or with vector tiles a topographic map.
 * Stateless. */
#pragma once

#include "routes/route.h"

const struct plan *style_json_plan(const struct call *call, struct error *error);
