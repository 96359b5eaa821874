/* The parts of a file in version 3 of Brandon Liu's PMTiles. Stateless.
 *
 * A file has a header and a root directory in its first PMTILES_FRONT bytes, and after them its
 * tiles, its metadata and any leaf directories. Directories and metadata are gzipped.
 */
#pragma once

#include <stdint.h>

#include "base/blob.h"

enum {
    PMTILES_FRONT = 16384,
    PMTILES_DEEPEST_ZOOM = 26, /* beyond it, a tile's number is too large for JavaScript */
};

enum { PMTILES_PLAIN = 1, PMTILES_GZIP = 2 };

struct __attribute__((packed)) pmtiles_span {
    uint64_t offset, size;
};

/* As it lies in the file. Places are in ten-millionths of a degree. */
struct __attribute__((packed)) pmtiles_header {
    char magic[8];
    struct pmtiles_span root, metadata, leaves, tiles;
    uint64_t tile_count, entry_count, content_count;
    uint8_t is_clustered, own_compression, tile_compression, tile_type, first_zoom, last_zoom;
    int32_t bounds[4];
    uint8_t center_zoom;
    int32_t center[2];
};

_Static_assert(sizeof(struct pmtiles_header) == 127, "the header has no padding");

#define PMTILES_MAGIC "PMTiles\3"

/* So many tiles from `id` on that have the same bytes, or with a `run` of 0, a leaf directory. */
struct pmtiles_entry {
    uint64_t id, offset;
    uint32_t size, run;
};

/* Tiles are numbered zoom by zoom along a Hilbert curve. */
uint64_t pmtiles_id(int zoom, uint64_t x, uint64_t y);
void pmtiles_place(uint64_t id, int64_t *zoom, int64_t *x, int64_t *y);

/* The header's code for tiles with some extension. */
uint8_t pmtiles_type(const char *extension);

/* Makes the directories of some entries in order. `leaves` stays NULL if the root holds them all.
 * False only for lack of memory. The caller releases both. */
bool pmtiles_index(const struct pmtiles_entry *entries, size_t count, struct blob **root,
                   struct blob **leaves);

/* The entries of an unpacked directory. NULL if it is damaged, or for lack of memory. */
struct blob *pmtiles_entries(const struct blob *directory);
