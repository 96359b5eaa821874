/* The names of a batch's files. They are unpacked on other people's machines, so each must be a
 * plain file name on any of them. Stateless. */
#pragma once

#include "routes/route.h"

#define MANIFEST_NAME "manifest.json"

struct file_name {
    char text[256];
    size_t entry; /* that it belongs to */
};

/* `given` may be NULL, and so may `cell` unless the entry is a grid. */
bool names_choose(struct file_name *name, const char *given, const struct path *path, size_t entry,
                  const int cell[2], struct error *error);

/* Refuses two files that would land on each other, even where letter case is ignored. It sorts the
 * list. */
bool names_check(const struct file_name **names, size_t count, struct error *error);
