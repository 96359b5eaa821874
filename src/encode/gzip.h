/* gzip, by zlib. The same bytes always pack alike. Stateless. */
#pragma once

#include "base/blob.h"

/* Appends. False only for lack of memory. */
bool gzip_pack(const void *bytes, size_t size, struct blob **out);

/* NULL if it is damaged, or holds more than `limit` bytes, or memory runs out. */
struct blob *gzip_unpack(const void *bytes, size_t size, size_t limit);
