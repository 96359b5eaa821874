/* The one store of what algorithms precompute, bounded in bytes.
 *
 * A memo changes speed only: its key names everything that its bytes depend on, so a dropped one
 * comes back the same. Threads that want the same memo at once share one computation.
 *
 * The store is safe from any thread. No lock is held while computing, so a memo may be made from
 * other memos. Each thread has its own way in, a struct memos.
 */
#pragma once

#include "base/blob.h"
#include "base/key.h"

struct memo_store;

/* A thread in a hurry neither computes a slow memo nor waits for one. It gets NULL and is marked as
 * put off, so that its work can be tried again when it has time. */
struct memos {
    struct memo_store *store;
    bool in_a_hurry, put_off;
};

enum memo_pace {
    MEMO_QUICK, /* a few milliseconds at most, once the memos that it uses are there */
    MEMO_SLOW,
    MEMO_PACES,
};

struct memo_stats {
    size_t bytes;
    size_t computed;
};

/* Returns the memo, or NULL on failure. */
typedef struct blob *memo_compute(const void *context);

struct memo_store *memo_store_create(size_t limit);
void memo_store_destroy(struct memo_store *store);

/* A reference to the memo, which the caller releases. NULL for lack of memory, or if put off. */
struct blob *memo_get(struct memos *memos, const struct key *key, enum memo_pace pace,
                      memo_compute *compute, const void *context);

/* For a small memo that is worked out in pieces: copies it out if it is there, and keeps it if it
 * can. */
bool memo_recall(struct memo_store *store, const struct key *key, void *bytes, size_t size);
void memo_keep(struct memo_store *store, const struct key *key, const void *bytes, size_t size);

struct memo_stats memo_stats(struct memo_store *store);
