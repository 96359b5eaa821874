/* The loops that turn samples into a format's bytes. Stateless. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/simd.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "little-endian formats are written straight from memory");

/* round(65535·(value − min)/(max − min)), clamped. All 0 if min equals max. */
typedef void pack_16_kernel(const float *values, size_t count, double min, double max,
                            bool big_endian, uint16_t *out);
SIMD_DECLARE(pack_16);

/* The same to 255. */
typedef void pack_8_kernel(const float *values, size_t count, double min, double max,
                           unsigned char *out);
SIMD_DECLARE(pack_8);

/* round((value + offset)·per_metre), clamped, as three bytes with the highest first. */
typedef void pack_24_kernel(const float *values, size_t count, double offset, double per_metre,
                            unsigned char *out);
SIMD_DECLARE(pack_24);

/* PNG's Paeth filter over one row, with `step` bytes to a pixel. */
typedef void pack_paeth_kernel(const unsigned char *row, const unsigned char *above, size_t size,
                               size_t step, unsigned char *out);
SIMD_DECLARE(pack_paeth);
