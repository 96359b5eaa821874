/* Every tile of some zooms and an area, for `export`. A tile set is a plain value.
 *
 * Its tiles have an order, and each an index in that. A list is a blob of indexes, or NULL for
 * none.
 */
#pragma once

#include "outputs/files.h"

struct tileset {
    int first_zoom, last_zoom;
    double west, north, east, south; /* metres */
    double extent;                   /* set by tiling_read() */
};

/* A tile set and what its tiles have in common. It starts zeroed but for its zooms and `gzips`, and
 * is read-only once it has been read. */
struct tiling {
    struct tileset tileset;
    struct request request;
    struct cut cut;
    bool gzips;
};

struct tile_area {
    double sides[4]; /* west, north, east and south */
    bool in_degrees; /* or else metres */
};

/* `target` is any of the tiles. The caller clears it, even after a failure. */
bool tiling_read(struct tiling *tiling, const struct tile_area *area, const struct target *target,
                 const struct policy *policy, struct args *args, struct error *error);
void tiling_clear(struct tiling *tiling);

/* Makes `count` of the tiles that are not in a sorted list, from the `first` of those, as a slice
 * each for tileset_open(). It shares the list, which must not change, and borrows the tiling, which
 * must outlive the engine. */
const struct plan *tiling_plan(const struct tiling *tiling, struct blob *skipped, size_t first,
                               size_t count, struct error *error);

/* Takes the tile's address off the front of a slice, which leaves its bytes. There may be none. */
struct tile tileset_open(struct slice *slice);

size_t tileset_count(const struct tileset *tileset);

/* False for a tile that is not in the set. */
bool tileset_find(const struct tileset *tileset, struct tile tile, size_t *index);

/* It drops any repeats. */
void tileset_sort(struct blob *list);

static inline size_t tileset_listed(const struct blob *list) {
    return list ? list->size / sizeof(size_t) : 0;
}
