/* Files that the operator or the command line has named, kept for the life of the process.
 *
 * A request can name one only by the digest of its bytes, as "@" and 32 hex digits. So it can never
 * make the server open a file, and a changed file is another name. Files are added before any other
 * thread exists. After that the table is read-only, but for each file's atomic flag.
 */
#pragma once

#include "base/blob.h"
#include "base/error.h"
#include "base/key.h"

struct held_file {
    struct held_file *next;
    struct blob *blob;
    struct key key;
    char name[34];
    atomic_bool is_sound; /* whoever uses its bytes has checked them once */
};

/* Takes over the reference. NULL for lack of memory. */
const struct held_file *held_add(struct blob *blob);

/* NULL if there is none. */
struct held_file *held_find(const char *name);

/* Whether some text has the form of a name. */
bool held_is_name(const char *text);

struct key held_key_of(const void *bytes, size_t size);
