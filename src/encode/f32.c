/* Little-endian float32 with no header. */
#include "encode/pack.h"

bool pack_floats(const struct layout *layout, struct strip *strip, struct scratch *scratch,
                 struct blob **out) {
    (void)scratch;
    return blob_append(out, strip->samples, strip_samples(layout, strip) * sizeof(float));
}

const struct format f32_format = {
    .name = "f32",
    .media_type = "application/octet-stream",
    .sample_size = sizeof(float),
    .cost = 2,
    .strip = pack_floats,
};
