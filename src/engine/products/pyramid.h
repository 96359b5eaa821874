/* Every tile of some zooms and an area, for `export`. Its result is one slice for each tile, in the
 * order that pyramid_tile() gives. A pyramid is a plain value. */
#pragma once

#include "engine/product.h"

struct pyramid {
    int first_zoom, last_zoom;
    double west, north, east, south; /* metres */
    double extent;                   /* set by pyramid_prepare() */
};

/* `area` is NULL for tile 0/0/0, or holds west, north, east and south. `suffix` is what follows
 * y in a tile's path. The one request in the product is the first tile's. */
struct product *pyramid_prepare(struct pyramid *pyramid, const double *area, const char *suffix,
                                const struct policy *policy, struct args *args,
                                struct error *error);

size_t pyramid_count(const struct pyramid *pyramid);
struct tile pyramid_tile(const struct pyramid *pyramid, size_t index);
