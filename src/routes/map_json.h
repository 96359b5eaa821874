/* What web maps read to find the tiles: TileJSON, and a MapLibre style. Stateless. */
#pragma once

#include "routes/route.h"

const struct plan *tile_json_plan(const struct call *call, struct error *error);
const struct plan *style_json_plan(const struct call *call, struct error *error);
