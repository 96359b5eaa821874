/* MBTiles 1.3. Its rows count from the south. */
#include <sqlite3.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/text.h"
#include "cli/staging.h"
#include "cli/tile_store.h"

/* No journal: until it is finished the file has a temporary name, and any failure discards it. */
static const char schema[] =
    "PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA application_id=0x4d504258; BEGIN;"
    "CREATE TABLE metadata(name TEXT PRIMARY KEY, value TEXT);"
    "CREATE TABLE tiles(zoom_level INTEGER, tile_column INTEGER, tile_row INTEGER, tile_data BLOB);"
    "CREATE UNIQUE INDEX tile_index ON tiles(zoom_level, tile_column, tile_row);";

struct mbtiles {
    sqlite3 *database;
    sqlite3_stmt *insert;
};

static bool may_replace(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode);
}

static bool failed(const struct mbtiles *store, struct error *error) {
    return error_set(error, ERROR_INTERNAL, "cannot write the MBTiles: %s",
                     sqlite3_errmsg(store->database));
}

static bool prepare(struct mbtiles *store, const char *sql) {
    sqlite3_finalize(store->insert);
    return sqlite3_prepare_v2(store->database, sql, -1, &store->insert, NULL) == SQLITE_OK;
}

static bool insert(struct mbtiles *store) {
    return sqlite3_step(store->insert) == SQLITE_DONE && sqlite3_reset(store->insert) == SQLITE_OK;
}

static bool write_metadata(struct mbtiles *store, json_t *metadata) {
    const char *name;
    json_t *value;
    if (!prepare(store, "INSERT INTO metadata VALUES(?, ?)"))
        return false;
    json_object_foreach (metadata, name, value) {
        sqlite3_bind_text(store->insert, 1, name, -1, SQLITE_STATIC);
        sqlite3_bind_text(store->insert, 2, json_string_value(value), -1, SQLITE_STATIC);
        if (!insert(store))
            return false;
    }
    return true;
}

static bool close_store(void *context, bool keep, struct error *error) {
    struct mbtiles *store = context;
    sqlite3_finalize(store->insert);
    bool kept = keep && (sqlite3_exec(store->database, "COMMIT", NULL, NULL, NULL) == SQLITE_OK ||
                         failed(store, error));
    sqlite3_close(store->database);
    free(store);
    return kept;
}

static void *open_store(const char *path, const char *suffix, json_t *metadata,
                        struct error *error) {
    (void)suffix;
    struct mbtiles *store = calloc(1, sizeof *store);
    char absolute[PATH_MAX]; /* so that no name can pass for a URI */
    if (!store || !realpath(path, absolute)) {
        free(store);
        error_system(error, "cannot write %s", quote(path).text);
        return NULL;
    }
    if (sqlite3_open_v2(absolute, &store->database, SQLITE_OPEN_READWRITE, NULL) == SQLITE_OK &&
        sqlite3_exec(store->database, schema, NULL, NULL, NULL) == SQLITE_OK &&
        write_metadata(store, metadata) && prepare(store, "INSERT INTO tiles VALUES(?, ?, ?, ?)"))
        return store;
    failed(store, error);
    close_store(store, false, error);
    return NULL;
}

static bool put(void *context, struct tile tile, struct slice bytes, struct error *error) {
    struct mbtiles *store = context;
    sqlite3_bind_int64(store->insert, 1, tile.zoom);
    sqlite3_bind_int64(store->insert, 2, tile.x);
    sqlite3_bind_int64(store->insert, 3, ((int64_t)1 << tile.zoom) - 1 - tile.y);
    sqlite3_bind_blob64(store->insert, 4, slice_bytes(bytes), bytes.size, SQLITE_STATIC);
    return insert(store) || failed(store, error);
}

const struct tile_store_kind mbtiles_store = {false, may_replace, open_store, put, close_store};
