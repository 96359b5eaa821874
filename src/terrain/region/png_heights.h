/* A user's PNG as heights, by libpng. Its values are taken as they are stored: gamma, colour
 * profiles and alpha are ignored, and colours count by their luma. Stateless. */
#pragma once

#include "base/error.h"
#include "base/scratch.h"
#include "params/value.h"

enum { PNG_HEIGHTS_SIDE_MAX = 4097 };

#define PNG_HEIGHTS_BYTES_MAX (64 * MIB) /* packed or unpacked */

struct png_heights {
    int width, height;
    int depth;             /* bits of each value, as it was stored */
    size_t unpacked;       /* bytes */
    const uint16_t *greys; /* row by row, from 0 for black to 65535 */
};

/* From its header alone, which must have been checked. It has no greys. */
struct png_heights png_heights_header(const struct value *png);

/* Refuses what is no PNG, is too large or is damaged. A held file is read through only once. */
bool png_heights_check(const struct value *png, const char *name, struct error *error);

/* Its greys are in the scratch. They are NULL only for lack of memory. */
struct png_heights png_heights_decode(const struct value *png, struct scratch *scratch);
