/* The routes of one file, or any span of its bytes: tiles, and one for each output. Stateless. */
#pragma once

#include "routes/route.h"

/* Tiles ignore a window. It is left out of their description, since its x and y would clash with
 * those in the path. */
enum {
    TILE_GROUPS = (GROUPS_COMMON & ~GROUP_WINDOW) | GROUP_TILE | GROUP_QUALITY | GROUP_FEATURES
};

size_t single_route_count(void);
route_list single_route_at;

/* What the formats of tiles hold. */
unsigned single_tile_contents(void);
