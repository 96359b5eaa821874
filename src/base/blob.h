/* Counted bytes, shared between the cache, the workers and replies without copying.
 *
 * A blob may grow while it has one owner. Once shared it is read-only, and any thread may retain
 * or release it. Functions that take `struct blob **` create the blob if it is NULL and may move
 * it; when they fail for lack of memory it is left as it was.
 */
#pragma once

#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#include "base/budget.h"

struct blob {
    atomic_size_t references;
    size_t size, capacity;
    struct charge charge; /* released with it */
    alignas(max_align_t) unsigned char bytes[];
};

/* Part of a blob. Whoever holds the slice holds one reference. */
struct slice {
    struct blob *blob;
    size_t offset, size;
};

/* Makes room for `capacity` bytes in all. */
bool blob_reserve(struct blob **blob, size_t capacity);

/* Adds `size` bytes for the caller to fill, and returns them, or NULL. */
void *blob_extend(struct blob **blob, size_t size);

bool blob_append(struct blob **blob, const void *bytes, size_t size);

/* Gives back the room that is not in use. */
void blob_shrink(struct blob **blob);

/* A stream that appends to a blob, or NULL. Closing it returns the blob, or NULL on any failure. */
FILE *blob_open(struct blob **blob);
struct blob *blob_close(FILE *stream, struct blob **blob);

struct blob *blob_retain(struct blob *blob);

/* Accepts NULL. */
void blob_release(struct blob *blob);

/* The whole of a blob, which may be NULL, taking over the caller's reference. */
static inline struct slice slice_of(struct blob *blob) {
    return (struct slice){.blob = blob, .size = blob ? blob->size : 0};
}

static inline const unsigned char *slice_bytes(struct slice slice) {
    return slice.blob->bytes + slice.offset;
}
