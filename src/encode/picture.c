/* A picture as an 8-bit PNG, grey or RGB. */
#include "encode/png_file.h"

static bool write_header(const struct layout *layout, struct blob **out) {
    return png_file_header(layout, layout->channels, 8, out);
}

static bool write_strip(const struct layout *layout, struct strip *strip, struct scratch *scratch,
                        struct blob **out) {
    return png_file_strip(layout, strip, strip->samples, (size_t)layout->channels, scratch, out);
}

const struct format picture_format = {
    .name = "png",
    .sample_size = 3,
    .cost = 15,
    .header = write_header,
    .strip = write_strip,
    PNG_FORMAT,
};
