/* TileJSON, which tells a web map where the tiles are. Stateless. */
#pragma once

#include "routes/route.h"

const struct plan *tile_json_plan(const struct call *call, struct error *error);
