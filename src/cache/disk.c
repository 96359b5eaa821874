#include "cache/disk.h"

#include <limits.h>
#include <pthread.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/log.h"
#include "base/text.h"
#include "cache/claim.h"

/* Shares of the limit: the database, and the largest entry. The rest is for the write-ahead log,
 * which is emptied at a sixteenth and can overshoot that by one entry. */
#define DATABASE_SHARE 0.8
#define ENTRY_SHARE 0.05
#define SECONDS_BETWEEN_COMPLAINTS 10
enum { PAGE = 4096, SPARE_PAGES = 16 };

/* Recency has its own table, since changing a number beside a blob would rewrite the blob. */
static const char schema[] =
    "PRAGMA locking_mode=EXCLUSIVE; PRAGMA page_size=4096; PRAGMA auto_vacuum=INCREMENTAL;"
    "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA secure_delete=OFF;"
    "PRAGMA cell_size_check=ON; PRAGMA wal_autocheckpoint=%d; PRAGMA journal_size_limit=%d;"
    "CREATE TABLE IF NOT EXISTS results(id INTEGER PRIMARY KEY, checksum INTEGER, bytes BLOB);"
    "CREATE TABLE IF NOT EXISTS recency(turn INTEGER PRIMARY KEY, id INTEGER UNIQUE);";

enum statement { GET, TOUCH, PUT, DROP_RESULT, DROP_TURN, PAGES_USED, STATEMENTS };

static const char *const statements[STATEMENTS] = {
    [GET] = "SELECT checksum, bytes FROM results WHERE id = ?1",
    [TOUCH] = "REPLACE INTO recency SELECT coalesce(max(turn), 0) + 1, ?1 FROM recency",
    [PUT] = "REPLACE INTO results VALUES(?1, ?2, ?3)",
    [DROP_RESULT] = "DELETE FROM results WHERE id = (SELECT id FROM recency ORDER BY turn)",
    [DROP_TURN] = "DELETE FROM recency WHERE turn = (SELECT min(turn) FROM recency)",
    [PAGES_USED] =
        "SELECT page_count - freelist_count FROM pragma_page_count, pragma_freelist_count",
};

struct disk {
    char folder[PATH_MAX - 64];
    size_t limit;
    int claim;
    uint64_t build; /* a hash of the executable, shaders and all */
    atomic_size_t bytes, errors;

    pthread_mutex_t lock; /* guards all below */
    sqlite3 *database;    /* NULL while it cannot be opened */
    sqlite3_stmt *prepared[STATEMENTS];
    const char *last_cause;
    double last_complaint;
};

static uint64_t checksum(const struct disk *disk, const struct key *key, const void *bytes,
                         size_t size) {
    return XXH3_64bits_withSeed(bytes, size, XXH3_64bits_withSeed(key, sizeof *key, disk->build));
}

static sqlite3_int64 id_of(const struct disk *disk, const struct key *key) {
    return (sqlite3_int64)(key->words[0] ^ disk->build);
}

/* Both texts are constants. A fault that lasts is logged only now and then. */
static void complain(struct disk *disk, const char *cause, const char *outcome) {
    double now = clock_seconds();
    if (cause != disk->last_cause || now - disk->last_complaint > SECONDS_BETWEEN_COMPLAINTS) {
        log_line("disk cache: %s; %s", cause, outcome);
        disk->last_cause = cause;
        disk->last_complaint = now;
    }
    disk->errors++;
}

/* These return SQLite's codes, with SQLITE_OK for any success. */

static int run(struct disk *disk, enum statement which) {
    int code = sqlite3_step(disk->prepared[which]);
    sqlite3_reset(disk->prepared[which]);
    return code == SQLITE_DONE ? SQLITE_OK : code;
}

static int execute(struct disk *disk, const char *sql) {
    return sqlite3_exec(disk->database, sql, NULL, NULL, NULL);
}

static int measure(struct disk *disk) {
    sqlite3_stmt *pages = disk->prepared[PAGES_USED];
    if (sqlite3_step(pages) == SQLITE_ROW)
        disk->bytes = (size_t)sqlite3_column_int64(pages, 0) * PAGE;
    return sqlite3_reset(pages);
}

static int make_room(struct disk *disk, size_t size) {
    size_t room = (size_t)((double)disk->limit * DATABASE_SHARE) - SPARE_PAGES * PAGE;
    int code = measure(disk);
    while (code == SQLITE_OK && disk->bytes + size > room) {
        if ((code = run(disk, DROP_RESULT)) || (code = run(disk, DROP_TURN)))
            break;
        /* Pages in use with no entry to drop mean that the two tables disagree. */
        code = sqlite3_changes(disk->database) > 0 ? measure(disk) : SQLITE_CORRUPT;
    }
    return code;
}

static void disconnect(struct disk *disk) {
    for (int i = 0; i < STATEMENTS; i++) {
        sqlite3_finalize(disk->prepared[i]);
        disk->prepared[i] = NULL;
    }
    sqlite3_close(disk->database);
    disk->database = NULL;
}

static int connect_to(struct disk *disk) {
    char path[PATH_MAX], sql[sizeof schema + 32];
    int log_bytes = (int)MIN(disk->limit / 16, 4 * MIB);
    /* With "./" first, no folder's name can pass for a URI. */
    snprintf(path, sizeof path, "%s%s/" DATABASE_NAME, disk->folder[0] == '/' ? "" : "./",
             disk->folder);
    snprintf(sql, sizeof sql, schema, log_bytes / PAGE, log_bytes);
    int code =
        sqlite3_open_v2(path, &disk->database,
                        SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, NULL);
    code = code ? code : execute(disk, sql);
    for (int i = 0; i < STATEMENTS && code == SQLITE_OK; i++)
        code = sqlite3_prepare_v2(disk->database, statements[i], -1, &disk->prepared[i], NULL);
    /* The limit may be lower than it was last time. */
    code = code ? code : make_room(disk, 0);
    code =
        code ? code : execute(disk, "PRAGMA incremental_vacuum; PRAGMA wal_checkpoint(TRUNCATE)");
    if (code != SQLITE_OK)
        disconnect(disk);
    return code;
}

static void recover(struct disk *disk, int code) {
    if (code == SQLITE_OK)
        return;
    /* SQLite takes a header with a wrong version to mean that the file is read-only. */
    bool damaged = code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR ||
                   code == SQLITE_CONSTRAINT || code == SQLITE_READONLY;
    complain(disk, sqlite3_errstr(code), damaged ? "starting it afresh" : "serving without it");
    if (damaged) {
        disconnect(disk);
        claim_delete_database(disk->folder);
        connect_to(disk);
    } else if (disk->database && !sqlite3_get_autocommit(disk->database)) {
        execute(disk, "ROLLBACK");
    }
}

static bool claim(struct disk *disk, const char *folder, struct error *error) {
    if (snprintf(disk->folder, sizeof disk->folder, "%s", folder) >= (int)sizeof disk->folder)
        return error_set(error, ERROR_INVALID, "its name is too long");
    struct blob *executable = file_read("/proc/self/exe", GIB, error);
    if (!executable)
        return false;
    disk->build = XXH3_64bits(executable->bytes, executable->size);
    blob_release(executable);
    return (disk->claim = claim_folder(folder, error)) >= 0;
}

struct disk *disk_open(const char *folder, size_t limit) {
    struct error error;
    struct disk *disk = calloc(1, sizeof *disk);
    if (!(disk ? claim(disk, folder, &error) : error_no_memory(&error))) {
        log_line("disk cache: not using %s: %s", quote(folder).text, error.detail);
        free(disk);
        return NULL;
    }
    disk->limit = limit;
    pthread_mutex_init(&disk->lock, NULL);
    recover(disk, connect_to(disk));
    return disk;
}

void disk_close(struct disk *disk) {
    if (!disk)
        return;
    disconnect(disk);
    close(disk->claim);
    pthread_mutex_destroy(&disk->lock);
    free(disk);
}

static int touch(struct disk *disk, const struct key *key) {
    sqlite3_bind_int64(disk->prepared[TOUCH], 1, id_of(disk, key));
    return run(disk, TOUCH);
}

static int fetch(struct disk *disk, const struct key *key, struct blob **result) {
    sqlite3_stmt *get = disk->prepared[GET];
    sqlite3_bind_int64(get, 1, id_of(disk, key));
    if (sqlite3_step(get) == SQLITE_ROW) {
        const void *bytes = sqlite3_column_blob(get, 1);
        size_t size = (size_t)sqlite3_column_bytes(get, 1);
        if (bytes && checksum(disk, key, bytes, size) == (uint64_t)sqlite3_column_int64(get, 0))
            blob_append(result, bytes, size);
        else
            complain(disk, "an entry is damaged", "making it again");
    }
    int code = sqlite3_reset(get);
    return code == SQLITE_OK && *result ? touch(disk, key) : code;
}

struct blob *disk_get(struct disk *disk, const struct key *key) {
    struct blob *result = NULL;
    if (!disk)
        return NULL;
    pthread_mutex_lock(&disk->lock);
    if (disk->database)
        recover(disk, fetch(disk, key, &result));
    pthread_mutex_unlock(&disk->lock);
    return result;
}

static int store(struct disk *disk, const struct key *key, const struct blob *result) {
    int code = disk->database ? SQLITE_OK : connect_to(disk);
    if (code || (code = execute(disk, "BEGIN")) || (code = make_room(disk, result->size)))
        return code;
    sqlite3_stmt *put = disk->prepared[PUT];
    sqlite3_bind_int64(put, 1, id_of(disk, key));
    sqlite3_bind_int64(put, 2, (sqlite3_int64)checksum(disk, key, result->bytes, result->size));
    sqlite3_bind_blob64(put, 3, result->bytes, result->size, SQLITE_STATIC);
    if ((code = run(disk, PUT)) || (code = touch(disk, key)) || (code = measure(disk)))
        return code;
    return execute(disk, "COMMIT");
}

void disk_put(struct disk *disk, const struct key *key, const struct blob *result) {
    if (!disk || (double)result->size > (double)disk->limit * ENTRY_SHARE)
        return;
    pthread_mutex_lock(&disk->lock);
    recover(disk, store(disk, key, result));
    pthread_mutex_unlock(&disk->lock);
}

struct disk_stats disk_stats(const struct disk *disk) {
    return disk ? (struct disk_stats){disk->bytes, disk->errors} : (struct disk_stats){0};
}
