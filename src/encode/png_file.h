/* The parts of a PNG file that all our PNG formats share. Stateless.
 *
 * libpng writes the structure, and ISA-L deflates each strip on its own. A file has only IHDR,
 * IDAT and IEND chunks, since any colour chunk would let a browser alter the values.
 */
#pragma once

#include "encode/format.h"

bool png_file_header(const struct layout *layout, int channels, int bits, struct blob **out);

/* `pixels` holds the strip's rows in PNG's byte order, with `step` bytes to a pixel. */
bool png_file_strip(const struct layout *layout, struct strip *strip, const unsigned char *pixels,
                    size_t step, struct scratch *scratch, struct blob **out);

bool png_file_trailer(struct checksum all_strips, struct blob **out);

#define PNG_FORMAT .media_type = "image/png", .compressed = true, .trailer = png_file_trailer
