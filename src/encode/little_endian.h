/* Numbers in the headers of little-endian files. Stateless. */
#pragma once

#include <stdint.h>
#include <string.h>

/* The low bytes of a number, on a little-endian machine. Returns the end. */
static inline unsigned char *put(unsigned char *at, uint64_t number, size_t size) {
    return mempcpy(at, &number, size);
}
