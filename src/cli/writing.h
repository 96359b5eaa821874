/* What the commands do alike to the files that they write. Stateless. Failures set errno. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

struct file_name {
    char text[PATH_MAX + 64];
};

struct file_name name_joined(const char *start, const char *end);

/* The folder that a path is in. */
struct file_name name_of_parent(const char *path);

/* An absolute name with no links in it, for a file that need not exist in a folder that does. */
bool name_resolve(struct file_name *resolved, const char *path);

bool write_all(int descriptor, const void *bytes, size_t size);

bool is_empty_file(int descriptor);

/* Whether a path still names an open file. */
bool is_same_file(int descriptor, const char *path);

/* Keeps any other terraind off a file until it is closed, or fails with EWOULDBLOCK. Those that
 * opened it only to read may share it. */
bool lock_file(int descriptor);

/* Gives a new file the mode of the one that it will replace, and its owner where that is allowed.
 */
void inherit_access(int descriptor, const char *replaced);
