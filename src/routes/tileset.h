/* Every tile of some zooms and an area, for `export`. A tile set is a plain value. */
#pragma once

#include "outputs/files.h"

struct tileset {
    int first_zoom, last_zoom;
    double west, north, east, south; /* metres */
    double extent;                   /* set by tileset_plan() */
};

/* `area` is NULL for tile 0/0/0, or holds west, north, east and south. `target` is any of the
 * tiles. The result is one slice for each tile, to be read with tileset_open(). */
const struct plan *tileset_plan(struct tileset *tileset, const double *area,
                                const struct target *target, const struct policy *policy,
                                struct args *args, struct error *error);

/* What its tiles have in common. */
const struct request *tileset_request(const struct plan *plan);

/* Takes the tile's address off the front of a slice, which leaves its bytes. There may be none. */
struct tile tileset_open(struct slice *slice);

size_t tileset_count(const struct tileset *tileset);
