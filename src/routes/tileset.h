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
    double extent;
};

struct tile_area {
    double sides[4]; /* west, north, east and south */
    bool in_degrees; /* or else metres */
};

/* Sets the area of one whose zooms are set. */
bool tileset_place(struct tileset *tileset, const struct tile_area *area, const struct world *world,
                   struct error *error);

size_t tileset_count(const struct tileset *tileset);

/* The tile that has `rank` others before it that are not in a sorted list. */
struct tile tileset_at(const struct tileset *tileset, const struct blob *skipped, size_t rank);

/* False for a tile that is not in the set. */
bool tileset_find(const struct tileset *tileset, struct tile tile, size_t *index);

/* It drops any repeats. */
void tileset_sort(struct blob *list);

static inline size_t tileset_listed(const struct blob *list) {
    return list ? list->size / sizeof(size_t) : 0;
}

/* How many of its tiles are not in a list. */
static inline size_t tileset_lacking(const struct tileset *tileset, const struct blob *list) {
    return tileset_count(tileset) - tileset_listed(list);
}
