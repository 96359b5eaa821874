/* PNG. Stateless.
 *
 * libpng writes the structure, and ISA-L deflates each strip on its own. A file has only IHDR,
 * IDAT and IEND chunks, since any colour chunk would let a browser alter the values.
 */
#pragma once

#include "base/blob.h"
#include "base/scratch.h"
#include "encode/layout.h"

bool png_file_header(const struct layout *layout, struct blob **out);
bool png_file_strip(const struct layout *layout, struct strip *strip, struct scratch *scratch,
                    struct blob **out);
bool png_file_trailer(struct checksum all_strips, struct blob **out);
