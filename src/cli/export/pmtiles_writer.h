/* Writes a PMTiles file, with the bytes of equal tiles in it once. For one thread only.
 *
 * A writer starts zeroed but for its file, which it borrows, and owns the rest until it is cleared.
 * Failures set errno.
 */
#pragma once

#include <jansson.h>

#include "encode/format.h"
#include "encode/pmtiles.h"

struct pmtiles_writer {
    int file;
    struct pmtiles_header header;
    struct blob *entries;
    struct content_place *contents; /* a hash table */
    size_t slots;
};

/* Adds so many tiles from `id` on, which is higher than any before. */
bool pmtiles_writer_add(struct pmtiles_writer *writer, uint64_t id, uint32_t run, const void *bytes,
                        size_t size);

/* The metadata has TileJSON's zooms, bounds and center, which the header repeats. */
bool pmtiles_writer_finish(struct pmtiles_writer *writer, const struct format *format,
                           json_t *metadata);

void pmtiles_writer_clear(struct pmtiles_writer *writer);
