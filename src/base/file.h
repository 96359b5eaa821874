/* Reads a whole file. Stateless. */
#pragma once

#include "base/blob.h"
#include "base/error.h"

/* NULL if it cannot be read, or is larger than `limit`. The message names the file. */
struct blob *file_read(const char *path, size_t limit, struct error *error);
