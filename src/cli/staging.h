/* A file that appears under its final name only when it is whole. For one thread only.
 *
 * Until then it has no name, so even a killed process leaves nothing. Where the file system cannot
 * do that it has a hidden one, and the next staging in that folder clears away any that was left.
 */
#pragma once

#include "base/error.h"
#include "cli/writing.h"

struct staging {
    int descriptor; /* to write to */
    struct file_name final;
    struct file_name temporary; /* empty while it has no name */
};

/* A final name that is a link is followed. A file that is there passes on its mode and owner. */
bool staging_begin(struct staging *staging, const char *final, struct error *error);

/* Flushes it to the disk and puts it in place. */
bool staging_commit(struct staging *staging, struct error *error);

/* Closes one that has begun, and deletes it unless it was committed. */
void staging_end(struct staging *staging);
