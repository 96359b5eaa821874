/* The request that makes a file again. Stateless. */
#pragma once

#include "outputs/output.h"

#define TILES_PREFIX "/v1/tiles/"

/* Puts into a manifest's entry, as json_put() does, the parameters that make the file again, its
 * revisions and any range. */
void recipe_describe(const struct file *file, json_t **entry);

/* Its path and parameters as JSON in ASCII, for the caller to free, or NULL. `room` is more than
 * its length, and the same wherever the window lies. It has no range, so it is for floats. */
char *recipe_note(const struct file *file, size_t *room);
