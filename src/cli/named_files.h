/* Reads the files that the command line and the presets name as @FILE. For start-up, before any
 * other thread exists. */
#pragma once

#include "params/args.h"

/* Has the process hold each blob among some arguments, and puts its held name in its place. */
bool named_files_in_args(struct args *args, struct error *error);

/* The same for the members of an object. A path that is not absolute starts from the folder of the
 * file `beside`, which may be NULL. */
bool named_files_in_object(json_t *object, const char *beside, struct error *error);
