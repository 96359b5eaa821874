/* Output that appears under its final name only when it is whole.
 *
 * It is written under a temporary name beside the final one, then renamed. For one thread only.
 */
#pragma once

#include <limits.h>

#include "base/error.h"

struct staging {
    char final[PATH_MAX];
    char temporary[PATH_MAX + 32]; /* empty once there is nothing under it */
};

/* Makes an empty temporary file or folder. A final name that is a link is followed. */
bool staging_begin(struct staging *staging, const char *final, bool is_folder, struct error *error);

/* Flushes it to the disk and renames it. Without `replace`, fails if the final name is taken. With
 * it, a folder that was there is left under the temporary name, for staging_discard(). */
bool staging_commit(struct staging *staging, bool replace, struct error *error);

/* Deletes whatever is under the temporary name. */
void staging_discard(struct staging *staging);

/* Writes all the bytes, or sets errno. */
bool write_all(int descriptor, const void *bytes, size_t size);
