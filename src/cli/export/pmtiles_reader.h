/* Reads a PMTiles file that terraind wrote. For one thread only.
 *
 * A reader starts zeroed but for its file, which it borrows, and owns the rest until it is cleared.
 */
#pragma once

#include <jansson.h>

#include "encode/pmtiles.h"

struct pmtiles_reader {
    int file;
    struct pmtiles_header header;
    json_t *metadata;
    struct blob *entries; /* of all its tiles, in order */
};

/* False if the file is of another kind, or damaged. */
bool pmtiles_reader_open(struct pmtiles_reader *reader);

/* The bytes of an entry's tiles, or NULL. */
struct blob *pmtiles_reader_tile(const struct pmtiles_reader *reader,
                                 const struct pmtiles_entry *entry);

void pmtiles_reader_clear(struct pmtiles_reader *reader);
