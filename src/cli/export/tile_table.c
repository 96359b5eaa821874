#include "cli/export/tile_table.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/text.h"
#include "cli/export/description.h"
#include "encode/pmtiles.h"

/* The most work that a killed process loses. */
#define BATCH_SECONDS 1.0

/* How long a map server that is reading the file may hold up a commit. */
enum { PATIENCE_MS = 10000 };

static const char schema[] =
    "PRAGMA synchronous=NORMAL; BEGIN; PRAGMA application_id=0x4d504258;"
    "CREATE TABLE IF NOT EXISTS metadata(name TEXT PRIMARY KEY, value TEXT);"
    "CREATE TABLE IF NOT EXISTS"
    " tiles(zoom_level INTEGER, tile_column INTEGER, tile_row INTEGER, tile_data BLOB);"
    "CREATE UNIQUE INDEX IF NOT EXISTS tile_index ON tiles(zoom_level, tile_column, tile_row);";

/* 0.1.0 did not record @2x, which shows in the width in a PNG's header. */
static const char find_suffix[] =
    "SELECT 'suffix', iif(hex(substr(tile_data, 17, 4)) ="
    " printf('%08X', json_extract(value, '$.size')), '.png', '@2x.png')"
    " FROM metadata, (SELECT tile_data FROM tiles LIMIT 1)"
    " WHERE name = 'parameters' AND substr(tile_data, 1, 4) = x'89504E47'";

/* From the north to from the south, or back. */
static int64_t flipped(int64_t zoom, int64_t row) {
    return ((int64_t)1 << zoom) - 1 - row;
}

static bool failed(const struct tile_table *table, const char *verb, struct error *error) {
    return error_set(error, ERROR_INTERNAL, "cannot %s %s: %s", verb, quote(table->name).text,
                     sqlite3_errmsg(table->database));
}

static bool execute(struct tile_table *table, const char *sql) {
    return sqlite3_exec(table->database, sql, NULL, NULL, NULL) == SQLITE_OK;
}

static bool prepare(struct tile_table *table, const char *sql) {
    sqlite3_finalize(table->statement);
    return sqlite3_prepare_v2(table->database, sql, -1, &table->statement, NULL) == SQLITE_OK;
}

static bool insert(struct tile_table *table) {
    sqlite3_step(table->statement);
    return sqlite3_reset(table->statement) == SQLITE_OK;
}

static void disconnect(struct tile_table *table) {
    sqlite3_finalize(table->statement);
    sqlite3_close(table->database);
    table->statement = NULL;
    table->database = NULL;
}

/* With `peek`, SQLite touches neither the file nor any beside it. */
static bool connect_to(struct tile_table *table, bool peek) {
    disconnect(table);
    sqlite3_str *address = sqlite3_str_new(NULL);
    sqlite3_str_appendall(address, "file://");
    for (const char *at = table->name; *at; at++)
        sqlite3_str_appendf(address, *at == '/' ? "%c" : "%%%02X", (unsigned char)*at);
    sqlite3_str_appendall(address, peek ? "?immutable=1" : "");
    char *text = sqlite3_str_finish(address);
    int flags = SQLITE_OPEN_URI | (peek ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE);
    bool opened = text && sqlite3_open_v2(text, &table->database, flags, NULL) == SQLITE_OK;
    sqlite3_free(text);
    return opened && sqlite3_busy_timeout(table->database, PATIENCE_MS) == SQLITE_OK;
}

static int add_member(void *description, int count, char **values, char **names) {
    (void)count, (void)names;
    if (values[0] && values[1])
        json_object_set_new(description, values[0], json_string(values[1]));
    return 0;
}

/* A journal is the sign of a killed writer, whose last batch SQLite must undo before any read. */
static json_t *read_description(struct tile_table *table) {
    bool has_journal = access(name_joined(table->name, "-journal").text, F_OK) == 0;
    json_t *description = json_object();
    if (connect_to(table, !has_journal))
        sqlite3_exec(table->database, "SELECT name, value FROM metadata", add_member, description,
                     NULL);
    if (!description_is_ours(description)) {
        json_decref(description);
        description = NULL;
    } else if (!json_object_get(description, "suffix")) {
        sqlite3_exec(table->database, find_suffix, add_member, description, NULL);
    }
    disconnect(table);
    return description;
}

struct tile_table table_in(const struct tile_store *store, enum store_slot slot) {
    return (struct tile_table){store->names[slot].text, -1, store->only_looks};
}

bool table_open(struct tile_table *table, json_t **description, struct error *error) {
    return store_file_open(table->name, table->only_looks, &table->file, error) &&
           (table->file < 0 || (*description = read_description(table)) ||
            is_empty_file(table->file) || error_foreign(error, table->name));
}

bool table_list(struct tile_table *table, tile_visitor *visit, void *context, struct error *error) {
    if (!connect_to(table, table->only_looks) ||
        !prepare(table, "SELECT zoom_level, tile_column, tile_row FROM tiles"
                        " WHERE zoom_level BETWEEN 0 AND 62 AND tile_row >= 0"))
        return failed(table, "read", error);
    sqlite3_stmt *row = table->statement;
    while (sqlite3_step(row) == SQLITE_ROW) {
        int64_t zoom = sqlite3_column_int64(row, 0);
        struct tile tile = {zoom, sqlite3_column_int64(row, 1),
                            flipped(zoom, sqlite3_column_int64(row, 2))};
        if (!visit(context, tile, error))
            return false;
    }
    return sqlite3_reset(row) == SQLITE_OK || failed(table, "read", error);
}

void table_remove_journals(const char *name) {
    unlink(name_joined(name, "-journal").text);
    unlink(name_joined(name, "-wal").text);
}

bool table_discard(struct tile_table *table, struct error *error) {
    if (table->file < 0)
        return true;
    disconnect(table);
    table_remove_journals(table->name);
    if (unlink(table->name) != 0)
        return error_system(error, "cannot delete %s", quote(table->name).text);
    close(table->file);
    table->file = -1;
    return true;
}

bool table_create(struct tile_table *table, const char *output, int output_file,
                  struct error *error) {
    if (!store_file_take(table->name, O_RDWR | O_CREAT, &table->file, error))
        return false;
    /* Another export may have begun, or even ended, since the store was opened. */
    if (!is_empty_file(table->file))
        return error_in_use(error, table->name);
    if (output_file < 0 && access(output, F_OK) == 0)
        return table_discard(table, error) && error_in_use(error, output);
    inherit_access(table->file, output);
    return true;
}

static bool describe(struct tile_table *table, json_t *description) {
    const char *name;
    json_t *value;
    if (!execute(table, "DELETE FROM metadata WHERE name = 'unfinished'") ||
        !prepare(table, "REPLACE INTO metadata VALUES(?, ?)"))
        return false;
    json_object_foreach (description, name, value) {
        sqlite3_bind_text(table->statement, 1, name, -1, SQLITE_TRANSIENT);
        sqlite3_bind_text(table->statement, 2, json_string_value(value), -1, SQLITE_TRANSIENT);
        if (!insert(table))
            return false;
    }
    return true;
}

/* A batch that meets a full disk is lost whole, so batches shrink with the free space. */
static bool next_batch(struct tile_table *table) {
    if (!execute(table, "COMMIT; BEGIN"))
        return false;
    struct statvfs disk;
    bool known = fstatvfs(table->file, &disk) == 0 && disk.f_blocks > 0;
    table->batch_room = known ? (double)disk.f_bavail * (double)disk.f_frsize / 4 : INFINITY;
    table->batch_ends = clock_seconds() + BATCH_SECONDS;
    return true;
}

bool table_begin(struct tile_table *table, json_t *description, struct error *error) {
    return (connect_to(table, false) && execute(table, schema) && describe(table, description) &&
            next_batch(table) && prepare(table, "REPLACE INTO tiles VALUES(?, ?, ?, ?)")) ||
           failed(table, "write", error);
}

/* The disk is kept busy meanwhile, so that the workers do not wait long for a commit. */
static void flush_ahead(struct tile_table *table, size_t added) {
    table->unflushed += added;
    if (table->unflushed < 8 * MIB)
        return;
    table->unflushed = 0;
    sync_file_range(table->file, 0, 0, SYNC_FILE_RANGE_WRITE);
}

bool table_put(struct tile_table *table, struct tile tile, struct slice bytes,
               struct error *error) {
    sqlite3_bind_int64(table->statement, 1, tile.zoom);
    sqlite3_bind_int64(table->statement, 2, tile.x);
    sqlite3_bind_int64(table->statement, 3, flipped(tile.zoom, tile.y));
    sqlite3_bind_blob64(table->statement, 4, slice_bytes(bytes), bytes.size, SQLITE_STATIC);
    table->batch_room -= (double)bytes.size;
    bool is_last = table->batch_room <= 0 || clock_seconds() >= table->batch_ends;
    flush_ahead(table, bytes.size);
    return (insert(table) && (!is_last || next_batch(table))) || failed(table, "write", error);
}

bool table_finish(struct tile_table *table, json_t *description, struct error *error) {
    if ((description && !describe(table, description)) || !execute(table, "COMMIT"))
        return failed(table, "write", error);
    disconnect(table);
    return true;
}

static void number_tile(sqlite3_context *call, int count, sqlite3_value **values) {
    (void)count;
    int zoom = sqlite3_value_int(values[0]);
    sqlite3_result_int64(
        call, (int64_t)pmtiles_id(zoom, (uint64_t)sqlite3_value_int64(values[1]),
                                  (uint64_t)flipped(zoom, sqlite3_value_int64(values[2]))));
}

/* Only the numbers are sorted, and not the tiles' bytes with them. */
static const char in_order[] =
    "PRAGMA temp_store=MEMORY; CREATE TEMP TABLE numbers(id INTEGER PRIMARY KEY, place INTEGER);"
    "INSERT INTO numbers SELECT number(zoom_level, tile_column, tile_row), rowid FROM tiles"
    " WHERE zoom_level BETWEEN 0 AND 30 AND tile_row >= 0";

bool table_read_in_order(struct tile_table *table, numbered_visitor *visit, void *context,
                         struct error *error) {
    if (!connect_to(table, false) ||
        sqlite3_create_function(table->database, "number", 3, SQLITE_UTF8, NULL, number_tile, NULL,
                                NULL) != SQLITE_OK ||
        !execute(table, in_order) ||
        !prepare(table, "SELECT id, tile_data FROM numbers CROSS JOIN tiles"
                        " ON tiles.rowid = place ORDER BY id"))
        return failed(table, "read", error);
    sqlite3_stmt *row = table->statement;
    while (sqlite3_step(row) == SQLITE_ROW) {
        const void *bytes = sqlite3_column_blob(row, 1);
        if (!bytes)
            return failed(table, "read", error);
        if (!visit(context, (uint64_t)sqlite3_column_int64(row, 0), bytes,
                   (size_t)sqlite3_column_bytes(row, 1), error))
            return false;
    }
    return sqlite3_reset(row) == SQLITE_OK || failed(table, "read", error);
}

void table_close(struct tile_table *table) {
    /* The read makes SQLite undo a batch that failed now, and leave no journal. */
    if (table->database && table->batch_ends > 0) {
        execute(table, "COMMIT");
        execute(table, "SELECT 1 FROM metadata");
    }
    disconnect(table);
    if (table->file >= 0)
        close(table->file);
}
