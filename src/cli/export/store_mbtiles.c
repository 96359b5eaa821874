/* MBTiles 1.3. Its rows count from the south. The draft is a second file, NAME.partial, and every
 * new export starts as one. Tiles are committed in batches, under SQLite's journal.
 */
#include <errno.h>
#include <fcntl.h>
#include <sqlite3.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/json.h"
#include "base/text.h"
#include "cli/export/description.h"
#include "cli/export/tile_store.h"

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

struct mbtiles {
    struct tile_store store;
    int files[SLOT_COUNT]; /* they hold the locks; -1 for one that is not there */
    enum store_slot slot;
    sqlite3 *database;
    sqlite3_stmt *statement;
    double batch_ends, batch_room; /* a time, and bytes */
    size_t unflushed;
};

static struct mbtiles *mbtiles_of(struct tile_store *store) {
    return CONTAINER_OF(store, struct mbtiles, store);
}

/* From the north to from the south, or back. */
static int64_t flipped(int64_t zoom, int64_t row) {
    return ((int64_t)1 << zoom) - 1 - row;
}

static bool failed(const struct mbtiles *mbtiles, const char *verb, struct error *error) {
    return error_set(error, ERROR_INTERNAL, "cannot %s %s: %s", verb,
                     quote(mbtiles->store.names[mbtiles->slot].text).text,
                     sqlite3_errmsg(mbtiles->database));
}

static bool execute(struct mbtiles *mbtiles, const char *sql) {
    return sqlite3_exec(mbtiles->database, sql, NULL, NULL, NULL) == SQLITE_OK;
}

static bool prepare(struct mbtiles *mbtiles, const char *sql) {
    sqlite3_finalize(mbtiles->statement);
    return sqlite3_prepare_v2(mbtiles->database, sql, -1, &mbtiles->statement, NULL) == SQLITE_OK;
}

static bool insert(struct mbtiles *mbtiles) {
    sqlite3_step(mbtiles->statement);
    return sqlite3_reset(mbtiles->statement) == SQLITE_OK;
}

static void disconnect(struct mbtiles *mbtiles) {
    sqlite3_finalize(mbtiles->statement);
    sqlite3_close(mbtiles->database);
    mbtiles->statement = NULL;
    mbtiles->database = NULL;
}

/* With `peek`, SQLite touches neither the file nor any beside it. */
static bool connect_to(struct mbtiles *mbtiles, enum store_slot slot, bool peek) {
    disconnect(mbtiles);
    mbtiles->slot = slot;
    sqlite3_str *address = sqlite3_str_new(NULL);
    sqlite3_str_appendall(address, "file://");
    for (const char *at = mbtiles->store.names[slot].text; *at; at++)
        sqlite3_str_appendf(address, *at == '/' ? "%c" : "%%%02X", (unsigned char)*at);
    sqlite3_str_appendall(address, peek ? "?immutable=1" : "");
    char *text = sqlite3_str_finish(address);
    int flags = SQLITE_OPEN_URI | (peek ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE);
    bool opened = text && sqlite3_open_v2(text, &mbtiles->database, flags, NULL) == SQLITE_OK;
    sqlite3_free(text);
    return opened && sqlite3_busy_timeout(mbtiles->database, PATIENCE_MS) == SQLITE_OK;
}

static int add_member(void *description, int count, char **values, char **names) {
    (void)count, (void)names;
    if (values[0] && values[1])
        json_object_set_new(description, values[0], json_string(values[1]));
    return 0;
}

static bool is_empty(int file) {
    struct stat facts;
    return fstat(file, &facts) == 0 && S_ISREG(facts.st_mode) && facts.st_size == 0;
}

/* A journal is the sign of a killed writer, whose last batch SQLite must undo before any read. */
static bool read_description(struct mbtiles *mbtiles, enum store_slot slot, struct error *error) {
    const char *name = mbtiles->store.names[slot].text;
    bool has_journal = access(name_joined(name, "-journal").text, F_OK) == 0;
    json_t *description = json_object();
    if (connect_to(mbtiles, slot, !has_journal))
        sqlite3_exec(mbtiles->database, "SELECT name, value FROM metadata", add_member, description,
                     NULL);
    if (!description_is_ours(description)) {
        json_decref(description);
        return is_empty(mbtiles->files[slot]) || error_foreign(error, name);
    }
    if (!json_object_get(description, "suffix"))
        sqlite3_exec(mbtiles->database, find_suffix, add_member, description, NULL);
    mbtiles->store.descriptions[slot] = description;
    return true;
}

static bool lock_slot(struct mbtiles *mbtiles, enum store_slot slot, int flags,
                      struct error *error) {
    const char *name = mbtiles->store.names[slot].text;
    int file = mbtiles->files[slot] = open(name, flags | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (file < 0)
        return error_system(error, "cannot write %s", quote(name).text);
    return (lock_file(file) && is_same_file(file, name)) || error_in_use(error, name);
}

static bool open_slot(struct mbtiles *mbtiles, enum store_slot slot, struct error *error) {
    const char *name = mbtiles->store.names[slot].text;
    struct stat facts;
    if (lstat(name, &facts) != 0)
        return true;
    if (!S_ISREG(facts.st_mode))
        return error_invalid(error, "output", "%s is not a plain file; choose another name",
                             quote(name).text);
    return lock_slot(mbtiles, slot, mbtiles->store.only_looks ? O_RDONLY : O_RDWR, error) &&
           read_description(mbtiles, slot, error);
}

/* An empty file may be a mount point, so it is filled where it is. */
static bool open_store(struct tile_store *store, struct error *error) {
    struct mbtiles *mbtiles = mbtiles_of(store);
    mbtiles->files[SLOT_OUTPUT] = mbtiles->files[SLOT_DRAFT] = -1;
    store->names[SLOT_DRAFT] = name_joined(store->names[SLOT_OUTPUT].text, ".partial");
    bool opened = open_slot(mbtiles, SLOT_OUTPUT, error) && open_slot(mbtiles, SLOT_DRAFT, error);
    disconnect(mbtiles);
    store->first_slot = mbtiles->files[SLOT_OUTPUT] >= 0 ? SLOT_OUTPUT : SLOT_DRAFT;
    return opened;
}

static bool list(struct tile_store *store, enum store_slot slot, tile_visitor *visit, void *context,
                 struct error *error) {
    struct mbtiles *mbtiles = mbtiles_of(store);
    if (!connect_to(mbtiles, slot, store->only_looks) ||
        !prepare(mbtiles, "SELECT zoom_level, tile_column, tile_row FROM tiles"
                          " WHERE zoom_level BETWEEN 0 AND 62 AND tile_row >= 0"))
        return failed(mbtiles, "read", error);
    sqlite3_stmt *row = mbtiles->statement;
    while (sqlite3_step(row) == SQLITE_ROW) {
        int64_t zoom = sqlite3_column_int64(row, 0);
        struct tile tile = {zoom, sqlite3_column_int64(row, 1),
                            flipped(zoom, sqlite3_column_int64(row, 2))};
        if (!visit(context, tile, error))
            return false;
    }
    return sqlite3_reset(row) == SQLITE_OK || failed(mbtiles, "read", error);
}

/* SQLite would apply these to the next file of that name. */
static void remove_journals(const char *name) {
    unlink(name_joined(name, "-journal").text);
    unlink(name_joined(name, "-wal").text);
}

static bool discard(struct tile_store *store, struct error *error) {
    struct mbtiles *mbtiles = mbtiles_of(store);
    const char *name = store->names[SLOT_DRAFT].text;
    if (mbtiles->files[SLOT_DRAFT] < 0)
        return true;
    disconnect(mbtiles);
    remove_journals(name);
    if (unlink(name) != 0)
        return error_system(error, "cannot delete %s", quote(name).text);
    close(mbtiles->files[SLOT_DRAFT]);
    mbtiles->files[SLOT_DRAFT] = -1;
    return true;
}

static bool describe(struct mbtiles *mbtiles, json_t *description) {
    const char *name;
    json_t *value;
    if (!execute(mbtiles, "DELETE FROM metadata WHERE name = 'unfinished'") ||
        !prepare(mbtiles, "REPLACE INTO metadata VALUES(?, ?)"))
        return false;
    json_object_foreach (description, name, value) {
        sqlite3_bind_text(mbtiles->statement, 1, name, -1, SQLITE_TRANSIENT);
        sqlite3_bind_text(mbtiles->statement, 2, json_string_value(value), -1, SQLITE_TRANSIENT);
        if (!insert(mbtiles))
            return false;
    }
    return true;
}

/* A batch that meets a full disk is lost whole, so batches shrink with the free space. */
static bool next_batch(struct mbtiles *mbtiles) {
    if (!execute(mbtiles, "COMMIT; BEGIN"))
        return false;
    struct statvfs disk;
    bool known = fstatvfs(mbtiles->files[mbtiles->slot], &disk) == 0 && disk.f_blocks > 0;
    mbtiles->batch_room = known ? (double)disk.f_bavail * (double)disk.f_frsize / 4 : INFINITY;
    mbtiles->batch_ends = clock_seconds() + BATCH_SECONDS;
    return true;
}

static bool make_draft(struct mbtiles *mbtiles, struct error *error) {
    const struct file_name *names = mbtiles->store.names;
    if (!lock_slot(mbtiles, SLOT_DRAFT, O_RDWR | O_CREAT, error))
        return false;
    /* Another export may have begun, or even ended, since the store was opened. */
    if (!is_empty(mbtiles->files[SLOT_DRAFT]))
        return error_in_use(error, names[SLOT_DRAFT].text);
    if (mbtiles->files[SLOT_OUTPUT] < 0 && access(names[SLOT_OUTPUT].text, F_OK) == 0)
        return discard(&mbtiles->store, error) && error_in_use(error, names[SLOT_OUTPUT].text);
    inherit_access(mbtiles->files[SLOT_DRAFT], names[SLOT_OUTPUT].text);
    return true;
}

static bool begin(struct tile_store *store, enum store_slot slot, json_t *description,
                  struct error *error) {
    struct mbtiles *mbtiles = mbtiles_of(store);
    if ((!store->descriptions[SLOT_DRAFT] && !discard(store, error)) ||
        (mbtiles->files[slot] < 0 && !make_draft(mbtiles, error)))
        return false;
    return (connect_to(mbtiles, slot, false) && execute(mbtiles, schema) &&
            describe(mbtiles, description) && next_batch(mbtiles) &&
            prepare(mbtiles, "REPLACE INTO tiles VALUES(?, ?, ?, ?)")) ||
           failed(mbtiles, "write", error);
}

/* The disk is kept busy meanwhile, so that the workers do not wait long for a commit. */
static void flush_ahead(struct mbtiles *mbtiles, size_t added) {
    mbtiles->unflushed += added;
    if (mbtiles->unflushed < 8 * MIB)
        return;
    mbtiles->unflushed = 0;
    sync_file_range(mbtiles->files[mbtiles->slot], 0, 0, SYNC_FILE_RANGE_WRITE);
}

static bool put(struct tile_store *store, struct tile tile, struct slice bytes,
                struct error *error) {
    struct mbtiles *mbtiles = mbtiles_of(store);
    sqlite3_bind_int64(mbtiles->statement, 1, tile.zoom);
    sqlite3_bind_int64(mbtiles->statement, 2, tile.x);
    sqlite3_bind_int64(mbtiles->statement, 3, flipped(tile.zoom, tile.y));
    sqlite3_bind_blob64(mbtiles->statement, 4, slice_bytes(bytes), bytes.size, SQLITE_STATIC);
    mbtiles->batch_room -= (double)bytes.size;
    bool is_last = mbtiles->batch_room <= 0 || clock_seconds() >= mbtiles->batch_ends;
    flush_ahead(mbtiles, bytes.size);
    return (insert(mbtiles) && (!is_last || next_batch(mbtiles))) ||
           failed(mbtiles, "write", error);
}

/* link() stands in for RENAME_NOREPLACE, which network file systems lack. */
static bool rename_to_free_name(const char *from, const char *to) {
    return renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0 ||
           (errno == EINVAL && link(from, to) == 0 && unlink(from) == 0);
}

/* It replaces only the very file that was opened. */
static bool put_draft_in_place(struct mbtiles *mbtiles, struct error *error) {
    const char *draft = mbtiles->store.names[SLOT_DRAFT].text,
               *output = mbtiles->store.names[SLOT_OUTPUT].text;
    bool replaces = is_same_file(mbtiles->files[SLOT_OUTPUT], output);
    if (replaces || access(output, F_OK) != 0)
        remove_journals(output);
    return (replaces ? rename(draft, output) == 0 : rename_to_free_name(draft, output)) ||
           error_system(error, "cannot put %s in place", quote(output).text);
}

static bool finish(struct tile_store *store, json_t *description, struct error *error) {
    struct mbtiles *mbtiles = mbtiles_of(store);
    if (!describe(mbtiles, description) || !execute(mbtiles, "COMMIT"))
        return failed(mbtiles, "write", error);
    disconnect(mbtiles);
    return mbtiles->slot == SLOT_OUTPUT || put_draft_in_place(mbtiles, error);
}

static void close_store(struct tile_store *store) {
    struct mbtiles *mbtiles = mbtiles_of(store);
    /* The read makes SQLite undo a batch that failed now, and leave no journal. */
    if (mbtiles->database && mbtiles->batch_ends > 0) {
        execute(mbtiles, "COMMIT");
        execute(mbtiles, "SELECT 1 FROM metadata");
    }
    disconnect(mbtiles);
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        if (mbtiles->files[slot] >= 0)
            close(mbtiles->files[slot]);
}

const struct tile_store_kind mbtiles_store = {
    .name = "MBTiles",
    .extension = "mbtiles",
    .is_web_map = true,
    .size = sizeof(struct mbtiles),
    .open = open_store,
    .list = list,
    .discard = discard,
    .begin = begin,
    .put = put,
    .finish = finish,
    .close = close_store,
};
