/* The plan of an archive of files, which batches and kits share.
 *
 * Its parts are every strip of every file, and then its notes, which come last because only then is
 * everything in them known. A bundle is a plan, and is read-only once it is laid out.
 */
#pragma once

#include "routes/batch/contents.h"
#include "routes/survey.h"

struct bundle_note {
    const char *name;
    struct blob *(*write)(const struct job *job); /* NULL for lack of memory */
};

struct bundle {
    struct plan plan;
    struct contents contents;
    const struct format *format;
    const struct bundle_note *notes;
    size_t note_count;
};

/* A job's state. */
struct bundle_state {
    struct survey survey;
    struct archiver *archiver;
    struct checksum checksum;
    struct blob
        *held; /* a compressed file so far, if the archive needs its size before its bytes */
};

/* For a plan type. */
extern const struct phase bundle_archive;
void bundle_clear(struct plan *plan);
bool bundle_begin(struct job *job);
void bundle_end(struct job *job);

/* Once its contents are read. `kind` is all else that decides its bytes. */
void bundle_lay_out(struct bundle *bundle, const char *kind, const struct policy *policy);

/* The note that says how to make each file again. */
struct blob *bundle_manifest(const struct job *job);
