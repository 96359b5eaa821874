/* The hand-over of one result to one reader, who never blocks on it.
 *
 * The reader polls. If nothing is ready, the listener is put to sleep, and is woken exactly once
 * when something is. A reader that falls behind holds the job back.
 *
 * A delivery has its own lock, and the listener's functions run under it. It is freed when both
 * ends are done with it: the reader by delivery_close(), and the maker by delivery_end().
 */
#pragma once

#include "engine/pool.h"

struct listener {
    void (*sleep)(void *context); /* on the reader's thread; may be NULL */
    void (*wake)(void *context);  /* on a worker */
    bool (*gone)(void *context);  /* on a worker: has the reader left unnoticed? May be NULL. */
    void *context;
    uint64_t client; /* readers with the same number share their turns */
};

enum delivery_state { DELIVERY_WAITING, DELIVERY_READY, DELIVERY_ENDED, DELIVERY_FAILED };

struct delivery;

/* The reader's end. */

/* If READY and `next` is not NULL, hands over the next bytes. After READY or ENDED the heading is
 * there, and after FAILED the error. */
enum delivery_state delivery_poll(struct delivery *delivery, struct slice *next);
const struct heading *delivery_heading(const struct delivery *delivery);
const struct error *delivery_error(const struct delivery *delivery);

/* Stops the work if it is this reader's alone. Not while the listener sleeps, unless the engine has
 * stopped. Accepts NULL. */
void delivery_close(struct delivery *delivery);

/* The maker's end. */

/* Bytes that a streaming delivery lets pile up before it holds its job. */
#define DELIVERY_BACKLOG (2 * MIB)

struct delivery *delivery_create(const struct listener *listener);

/* Makes the reader pace a job of its own. */
void delivery_attach(struct delivery *delivery, struct pool *pool, struct job *job);

/* A charge that lasts until the reader is done with the result. */
struct charge *delivery_charge(struct delivery *delivery);

uint64_t delivery_client(const struct delivery *delivery);

bool delivery_wanted(struct delivery *delivery);

/* Takes over the slice, even on failure. The first call's heading is the one that counts. */
bool delivery_push(struct delivery *delivery, const struct heading *heading, struct slice slice,
                   struct error *error);

/* Ends it, with last bytes (whose blob may be NULL) or with an error. */
void delivery_end(struct delivery *delivery, const struct heading *heading, struct slice last);
void delivery_fail(struct delivery *delivery, const struct error *error);
