/* Metres as 24 bits of an RGB PNG, in the two encodings that web maps read: Mapzen's Terrarium and
 * Mapbox's Terrain-RGB. */
#include "encode/pack.h"
#include "encode/png_file.h"

static bool write_header(const struct layout *layout, struct blob **out) {
    return png_file_header(layout, 3, 8, out);
}

static bool write_strip(double offset, double per_metre, const struct layout *layout,
                        struct strip *strip, struct scratch *scratch, struct blob **out) {
    size_t count = strip_samples(layout, strip);
    unsigned char *pixels = scratch_take(scratch, 3 * count);
    SIMD(pack_24, strip->samples, count, offset, per_metre, pixels);
    return png_file_strip(layout, strip, pixels, 3, scratch, out);
}

static bool write_terrarium(const struct layout *layout, struct strip *strip,
                            struct scratch *scratch, struct blob **out) {
    return write_strip(32768, 256, layout, strip, scratch, out);
}

static bool write_mapbox(const struct layout *layout, struct strip *strip, struct scratch *scratch,
                         struct blob **out) {
    return write_strip(10000, 10, layout, strip, scratch, out);
}

const struct format terrarium_format = {
    .name = "terrarium",
    .sample_size = 3,
    .min = -32768,
    .max = 32768,
    .cost = 20,
    .header = write_header,
    .strip = write_terrarium,
    PNG_FORMAT,
};

const struct format mapbox_format = {
    .name = "mapbox",
    .sample_size = 3,
    .min = -10000,
    .max = 1667721.5,
    .cost = 20,
    .header = write_header,
    .strip = write_mapbox,
    PNG_FORMAT,
};
