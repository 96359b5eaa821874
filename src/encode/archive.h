/* An archive written as a stream.
 *
 * The same files give the same bytes, however they are cut into parts and in any time zone or
 * locale: nothing is compressed, and every date is fixed. An archiver may move between threads, but
 * only one may use it at a time. Its functions append to `*out`, and return false only for lack of
 * memory.
 */
#pragma once

#include <stdint.h>

#include "base/blob.h"

#define ARCHIVE_ANY_SIZE SIZE_MAX

/* Each format's own state begins with this. */
struct archiver {
    bool (*begin_file)(struct archiver *archiver, const char *name, size_t size, struct blob **out);
    bool (*write)(struct archiver *archiver, const struct blob *bytes, struct blob **out);
    bool (*end_file)(struct archiver *archiver, struct blob **out); /* only if it streams */
    bool (*finish)(struct archiver *archiver, struct blob **out);
    void (*destroy)(struct archiver *archiver);
};

/* Makes the archiver of one format, or returns NULL. */
typedef struct archiver *archiver_maker(void);

/* Accepts NULL. */
static inline void archiver_destroy(struct archiver *archiver) {
    if (archiver)
        archiver->destroy(archiver);
}

/* Starts a file, whose `size` bytes then go to archiver_write() in any number of parts. In a format
 * that `streams`, a file of under 4 GiB may be of ARCHIVE_ANY_SIZE, until archiver_end_file(). */
static inline bool archiver_begin_file(struct archiver *archiver, const char *name, size_t size,
                                       struct blob **out) {
    return archiver->begin_file(archiver, name, size, out);
}

static inline bool archiver_write(struct archiver *archiver, const struct blob *bytes,
                                  struct blob **out) {
    return archiver->write(archiver, bytes, out);
}

static inline bool archiver_end_file(struct archiver *archiver, struct blob **out) {
    return archiver->end_file(archiver, out);
}

static inline bool archiver_finish(struct archiver *archiver, struct blob **out) {
    return archiver->finish(archiver, out);
}
