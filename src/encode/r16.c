/* R16: little-endian uint16 with no header, as game engines import it. */
#include "encode/pack.h"

static bool write_strip(const struct layout *layout, struct strip *strip, struct scratch *scratch,
                        struct blob **out) {
    (void)scratch;
    size_t count = strip_samples(layout, strip);
    uint16_t *levels = blob_extend(out, count * sizeof *levels);
    if (levels)
        SIMD(pack_16, strip->samples, count, layout->min, layout->max, false, levels);
    return levels != NULL;
}

const struct format r16_format = {
    .name = "r16",
    .media_type = "application/octet-stream",
    .sample_size = sizeof(uint16_t),
    .cost = 1,
    .strip = write_strip,
};
