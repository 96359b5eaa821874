/* An SQLite file of tiles and their description, as MBTiles 1.3 has them. For one thread only.
 *
 * Tiles are committed in batches, under SQLite's journal, so a killed process loses only the last.
 * While the file is open, no other terraind can use it.
 */
#pragma once

#include <sqlite3.h>

#include "cli/export/tile_store.h"

struct tile_table {
    const char *name; /* borrowed */
    int file;         /* it holds the lock; -1 if there is none */
    bool only_looks;
    sqlite3 *database;
    sqlite3_stmt *statement;
    double batch_ends, batch_room; /* a time, and bytes */
    size_t unflushed;
};

/* One slot of a store, with nothing open yet. table_close() always follows. */
struct tile_table table_in(const struct tile_store *store, enum store_slot slot);

/* Makes nothing. It sets the description if the file has one, and refuses any other that is not
 * empty. */
bool table_open(struct tile_table *table, json_t **description, struct error *error);

bool table_list(struct tile_table *table, tile_visitor *visit, void *context, struct error *error);

/* Deletes the file, if there is one. */
bool table_discard(struct tile_table *table, struct error *error);

/* Makes the file as a draft of an output, whose descriptor is -1 if it was not there. */
bool table_create(struct tile_table *table, const char *output, int output_file,
                  struct error *error);

bool table_begin(struct tile_table *table, json_t *description, struct error *error);
bool table_put(struct tile_table *table, struct tile tile, struct slice bytes, struct error *error);

/* Commits the tiles, and a description unless that is NULL. */
bool table_finish(struct tile_table *table, json_t *description, struct error *error);

/* The bytes last until it returns. */
typedef bool numbered_visitor(void *context, uint64_t id, const void *bytes, size_t size,
                              struct error *error);

/* Visits each tile in the order of PMTiles' numbers. */
bool table_read_in_order(struct tile_table *table, numbered_visitor *visit, void *context,
                         struct error *error);

void table_close(struct tile_table *table);

/* SQLite would apply these to the next file of that name. */
void table_remove_journals(const char *name);
