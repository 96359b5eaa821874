#include "routes/tileset.h"

#include <stdlib.h>

#include "base/mercator.h"
#include "terrain/planet/latitude.h"

/* Far more than any disk holds. It keeps the counts in range. */
#define TILES_MAX 1e10

/* Tiles go in bands this many wide, so that neighbours find their memos still there. */
enum { BAND = 16 };

/* The tiles of one zoom that the area touches. */
struct level {
    int64_t x, y, columns, rows;
};

static struct level level_at(const struct tileset *tileset, int zoom) {
    double side = ldexp(tileset->extent, -zoom);
    int64_t x = (int64_t)floor(tileset->west / side), y = (int64_t)floor(tileset->north / side);
    return (struct level){x, y, MAX((int64_t)ceil(tileset->east / side) - x, 1),
                          MAX((int64_t)ceil(tileset->south / side) - y, 1)};
}

static double count_tiles(const struct tileset *tileset) {
    double count = 0;
    for (int zoom = tileset->first_zoom; zoom <= tileset->last_zoom; zoom++)
        count += (double)level_at(tileset, zoom).columns * (double)level_at(tileset, zoom).rows;
    return count;
}

size_t tileset_count(const struct tileset *tileset) {
    return (size_t)count_tiles(tileset);
}

static struct tile tile_at(const struct tileset *tileset, size_t index) {
    int zoom = tileset->first_zoom;
    int64_t rest = (int64_t)index;
    struct level level = level_at(tileset, zoom);
    while (rest >= level.columns * level.rows) {
        rest -= level.columns * level.rows;
        level = level_at(tileset, ++zoom);
    }
    int64_t band_start = rest / (BAND * level.rows) * BAND;
    int64_t band_width = MIN(BAND, level.columns - band_start);
    rest -= band_start * level.rows;
    return (struct tile){zoom, level.x + band_start + rest % band_width,
                         level.y + rest / band_width};
}

bool tileset_find(const struct tileset *tileset, struct tile tile, size_t *index) {
    if (tile.zoom < tileset->first_zoom || tile.zoom > tileset->last_zoom)
        return false;
    struct level level = level_at(tileset, (int)tile.zoom);
    if (tile.x < level.x || tile.x >= level.x + level.columns || tile.y < level.y ||
        tile.y >= level.y + level.rows)
        return false;
    struct tileset above = *tileset;
    above.last_zoom = (int)tile.zoom - 1;
    int64_t column = tile.x - level.x, band_start = column / BAND * BAND;
    int64_t band_width = MIN(BAND, level.columns - band_start);
    *index = tileset_count(&above) +
             (size_t)(band_start * level.rows + (tile.y - level.y) * band_width + column % BAND);
    return true;
}

/* The index of the tile that has `rank` others before it that are not skipped. */
static size_t index_at(const struct blob *skipped, size_t rank) {
    size_t low = 0, high = tileset_listed(skipped);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (((const size_t *)skipped->bytes)[middle] - middle <= rank)
            low = middle + 1;
        else
            high = middle;
    }
    return rank + low;
}

struct tile tileset_at(const struct tileset *tileset, const struct blob *skipped, size_t rank) {
    return tile_at(tileset, index_at(skipped, rank));
}

static int compare_indexes(const void *one, const void *other) {
    size_t a = *(const size_t *)one, b = *(const size_t *)other;
    return (a > b) - (a < b);
}

void tileset_sort(struct blob *list) {
    size_t count = tileset_listed(list), kept = 1;
    if (count == 0)
        return;
    size_t *indexes = (size_t *)list->bytes;
    qsort(indexes, count, sizeof *indexes, compare_indexes);
    for (size_t i = 1; i < count; i++)
        if (indexes[i] != indexes[kept - 1])
            indexes[kept++] = indexes[i];
    list->size = kept * sizeof *indexes;
}

/* Rounded, so that bounds on the edge of a tile do not take in the next. */
static double side_of(const struct tile_area *area, int side, double extent) {
    double given = area->sides[side];
    if (!area->in_degrees)
        return given;
    double share =
        side % 2 ? latitude_south(CLAMP(given, -LATITUDE_MAX, LATITUDE_MAX)) : mercator_east(given);
    return round(CLAMP(share, 0.0, 1.0) * 0x1p32) / 0x1p32 * extent;
}

bool tileset_place(struct tileset *tileset, const struct tile_area *area, const struct world *world,
                   struct error *error) {
    tileset->extent = world->extent;
    tileset->west = side_of(area, 0, world->extent);
    tileset->north = side_of(area, 1, world->extent);
    tileset->east = side_of(area, 2, world->extent);
    tileset->south = side_of(area, 3, world->extent);
    if (tileset->west >= tileset->east || tileset->north >= tileset->south)
        return error_invalid(error, "bounds",
                             "--bounds holds none of the map, which ends at latitude %.2f",
                             LATITUDE_MAX);
    if (tileset->last_zoom > world_deepest_zoom(world))
        return error_invalid(error, "zoom", "this world's zooms run from 0 to %d",
                             world_deepest_zoom(world));
    return count_tiles(tileset) <= TILES_MAX ||
           error_invalid(error, "zoom", "that is %.3g tiles; give fewer zooms or a smaller --area",
                         count_tiles(tileset));
}
