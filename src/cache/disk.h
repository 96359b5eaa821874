/* The cache that outlives the process: keys and blobs in SQLite, least recently used out first.
 *
 * It can only ever be slow or empty, never wrong. An entry is filed under 64 bits of its key, and
 * has a checksum over the whole key, its bytes and this very build. Any fault counts as a miss and
 * goes in the log, and a damaged database is made anew. A folder that is unusable or in use leaves
 * the cache off.
 *
 * Safe from any thread, but it waits for the disk, so only workers call it. One lock guards the
 * one connection, which also keeps clear of SQLite's multi-connection WAL faults.
 */
#pragma once

#include "base/blob.h"
#include "base/key.h"

struct disk;

struct disk_stats {
    size_t bytes, errors;
};

/* NULL, with the reason in the log, if the folder cannot be used. The others accept NULL. */
struct disk *disk_open(const char *folder, size_t limit);
void disk_close(struct disk *disk);

/* The result, which the caller releases, or NULL. */
struct blob *disk_get(struct disk *disk, const struct key *key);
void disk_put(struct disk *disk, const struct key *key, const struct blob *result);

/* Never waits. */
struct disk_stats disk_stats(const struct disk *disk);
