/* The making of a tile set's tiles, for `export`. */
#pragma once

#include "routes/tileset.h"

/* A tile set and what its tiles have in common. It starts zeroed but for its zooms and `gzips`, and
 * is read-only once it has been read. */
struct tiling {
    struct tileset tileset;
    struct request request;
    struct cut cut;
    bool gzips;
};

/* `target` is any of the tiles. The caller clears it, even after a failure. */
bool tiling_read(struct tiling *tiling, const struct tile_area *area, const struct target *target,
                 const struct policy *policy, struct args *args, struct error *error);
void tiling_clear(struct tiling *tiling);

/* Makes `count` of the tiles that are not in a sorted list, from the `first` of those, as a slice
 * each for tiling_open(). It shares the list, which must not change, and borrows the tiling, which
 * must outlive the engine. */
const struct plan *tiling_plan(const struct tiling *tiling, struct blob *skipped, size_t first,
                               size_t count, struct error *error);

/* Takes the tile's address off the front of a slice, which leaves its bytes. There may be none. */
struct tile tiling_open(struct slice *slice);
