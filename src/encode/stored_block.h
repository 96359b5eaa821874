/* The block in which deflate holds bytes as they are (RFC 1951, 3.2.4). Stateless. */
#pragma once

#include <stdbool.h>

#include "encode/little_endian.h"

enum { STORED_HEADER_SIZE = 5, STORED_SIZE_MAX = 65535 };

/* Returns where the block's bytes go. */
static inline unsigned char *put_stored_header(unsigned char *at, size_t size, bool last) {
    return put(put(put(at, last, 1), size, 2), ~size, 2);
}
