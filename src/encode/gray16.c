/* A 16-bit grey PNG with the same values as R16. */
#include "encode/pack.h"
#include "encode/png_file.h"

static bool write_header(const struct layout *layout, struct blob **out) {
    return png_file_header(layout, 1, 16, out);
}

static bool write_strip(const struct layout *layout, struct strip *strip, struct scratch *scratch,
                        struct blob **out) {
    size_t count = strip_samples(layout, strip);
    uint16_t *levels = SCRATCH_ARRAY(scratch, uint16_t, count);
    SIMD(pack_16, strip->samples, count, layout->min, layout->max, true, levels);
    return png_file_strip(layout, strip, (unsigned char *)levels, sizeof *levels, scratch, out);
}

const struct format gray16_format = {
    .name = "gray16",
    .sample_size = sizeof(uint16_t),
    .cost = 15,
    .header = write_header,
    .strip = write_strip,
    PNG_FORMAT,
};
