/* Claims a cache folder for this process, and proves that the database in it is ours.
 *
 * A marker file is made before the database, and is locked for as long as the process uses the
 * folder. A database with no marker is someone else's and is never touched. Stateless.
 */
#pragma once

#include "base/error.h"

#define DATABASE_NAME "terraind-cache.sqlite"

/* Makes the folder if need be. Returns the descriptor that holds the lock, or -1. */
int claim_folder(const char *folder, struct error *error);

/* Deletes the database of a claimed folder, with its journals. */
void claim_delete_database(const char *folder);
