/* Every tile of some zooms and an area, for `export`. Its result is one slice for each tile, in the
 * order that tileset_tile() gives. A tileset is a plain value. */
#pragma once

#include "engine/product.h"

struct tileset {
    int first_zoom, last_zoom;
    double west, north, east, south; /* metres */
    double extent;                   /* set by tileset_prepare() */
};

/* `area` is NULL for tile 0/0/0, or holds west, north, east and south. `suffix` is what follows
 * y in a tile's path. The one request in the product is the first tile's. */
struct product *tileset_prepare(struct tileset *tileset, const double *area, const char *suffix,
                                const struct policy *policy, struct args *args,
                                struct error *error);

size_t tileset_count(const struct tileset *tileset);
struct tile tileset_tile(const struct tileset *tileset, size_t index);
