/* GeoTIFF: uncompressed float32 in EPSG:3857 metres.
 *
 * The directory comes before the samples, which libtiff cannot do in one pass. That lets the file
 * stream, and lets GDAL fetch any rows of it with a Range request.
 */
#include <string.h>

#include "base/util.h"
#include "encode/pack.h"

enum type { SHORT = 3, LONG = 4, DOUBLE = 12 };

enum {
    ENTRY_SIZE = 12,
    STRIP_BYTES = 1 << 16, /* the least that a reader must fetch */
};

struct tag {
    uint16_t id;
    enum type type;
    uint32_t count;
    const void *values;
};

#define SHORTS(...)                                                                                \
    SHORT, COUNT(((const uint16_t[]){__VA_ARGS__})), (const uint16_t[]) {                          \
        __VA_ARGS__                                                                                \
    }
#define DOUBLES(...)                                                                               \
    DOUBLE, COUNT(((const double[]){__VA_ARGS__})), (const double[]) {                             \
        __VA_ARGS__                                                                                \
    }

static size_t tag_size(const struct tag *tag) {
    static const uint8_t sizes[] = {[SHORT] = 2, [LONG] = 4, [DOUBLE] = 8};
    return (size_t)tag->count * sizes[tag->type];
}

/* Values of more than four bytes follow the directory, each on a multiple of 8. */
static size_t spilled_size(const struct tag *tag) {
    return tag_size(tag) > 4 ? (tag_size(tag) + 7) / 8 * 8 : 0;
}

static size_t directory_end(size_t count) {
    return (8 + 2 + count * ENTRY_SIZE + 4 + 7) / 8 * 8;
}

static size_t header_size(const struct tag *tags, size_t count) {
    size_t size = directory_end(count);
    for (size_t i = 0; i < count; i++)
        size += spilled_size(&tags[i]);
    return size;
}

static bool write_tags(const struct tag *tags, size_t count, struct blob **out) {
    unsigned char *file = blob_extend(out, header_size(tags, count));
    if (!file)
        return false;
    memset(file, 0, header_size(tags, count));
    memcpy(file, (const unsigned char[]){'I', 'I', 42, 0, 8, 0, 0, 0, (unsigned char)count}, 9);
    uint32_t spill = (uint32_t)directory_end(count);
    for (const struct tag *tag = tags; tag < tags + count; tag++) {
        unsigned char *entry = file + 10 + (tag - tags) * ENTRY_SIZE;
        const uint32_t words[] = {tag->id | (uint32_t)tag->type << 16, tag->count,
                                  spilled_size(tag) ? spill : 0};
        memcpy(entry, words, sizeof words);
        memcpy(spilled_size(tag) ? file + spill : entry + 8, tag->values, tag_size(tag));
        spill += (uint32_t)spilled_size(tag);
    }
    return true;
}

static bool write_header(const struct layout *layout, struct blob **out) {
    enum { STRIPS_MAX = 1 << 11 };
    uint32_t width = (uint32_t)layout->width, height = (uint32_t)layout->height;
    uint32_t row_bytes = width * (uint32_t)sizeof(float);
    uint32_t strip_rows = MAX(STRIP_BYTES / row_bytes, height / STRIPS_MAX + 1);
    strip_rows = MIN(strip_rows, height);
    uint32_t strips = (height + strip_rows - 1) / strip_rows;
    uint32_t offsets[STRIPS_MAX], sizes[STRIPS_MAX];

    /* A sample is the centre of its pixel. Readers take a south-first file only as a matrix. */
    double dx = layout->column_step, dy = layout->row_step;
    double x = layout->easting - dx / 2, y = layout->northing - dy / 2;
    struct tag scale = {33550, DOUBLES(dx, -dy, 0)}, tie_point = {33922, DOUBLES(0, 0, 0, x, y, 0)};
    struct tag matrix = {34264, DOUBLES(dx, 0, 0, x, 0, dy, 0, y, 0, 0, 0, 0, 0, 0, 0, 1)};
    /* Projected, pixels are areas, EPSG:3857. */
    struct tag keys = {34735, SHORTS(1, 1, 0, 3, 1024, 0, 1, 1, 1025, 0, 1, 1, 3072, 0, 1, 3857)};
    const struct tag tags[] = {
        {256, LONG, 1, &width},
        {257, LONG, 1, &height},
        {258, SHORTS(32)}, /* bits per sample */
        {259, SHORTS(1)},  /* no compression */
        {262, SHORTS(1)},  /* black is zero */
        {273, LONG, strips, offsets},
        {277, SHORTS(1)}, /* samples per pixel */
        {278, LONG, 1, &strip_rows},
        {279, LONG, strips, sizes},
        {339, SHORTS(3)}, /* floating point */
        dy < 0 ? scale : matrix,
        dy < 0 ? tie_point : keys,
        keys,
    };
    size_t count = COUNT(tags) - (dy < 0 ? 0 : 1);
    for (uint32_t i = 0; i < strips; i++) {
        offsets[i] = (uint32_t)header_size(tags, count) + i * strip_rows * row_bytes;
        sizes[i] = MIN(strip_rows, height - i * strip_rows) * row_bytes;
    }
    return write_tags(tags, count, out);
}

const struct format tif_format = {
    .name = "tif",
    .media_type = "image/tiff",
    .sample_size = sizeof(float),
    .cost = 2,
    .header = write_header,
    .strip = pack_floats,
};
