#include "encode/tif.h"

#include <assert.h>
#include <string.h>

#include "base/text.h"
#include "encode/little_endian.h"

enum type { ASCII = 2, SHORT = 3, LONG = 4, DOUBLE = 12, LONG8 = 16 };

enum {
    STRIP_BYTES = 1 << 16, /* the least that a reader must fetch */
    STRIPS_MAX = 1 << 11,
    TAGS_MAX = 18,
    VALUES_MAX = 32 * KIB, /* the bytes of all their values together */
};

struct tag {
    uint16_t id;
    enum type type;
    size_t count;
    const unsigned char *values;
    size_t room; /* the bytes that it takes in the file, if that is to be more than they need */
};

/* Tags go in by rising id. */
struct directory {
    size_t word; /* the bytes in an offset: 4, or 8 in BigTIFF */
    size_t count, used;
    struct tag tags[TAGS_MAX];
    unsigned char values[VALUES_MAX];
};

static size_t tag_size(const struct tag *tag) {
    static const uint8_t sizes[] = {
        [ASCII] = 1, [SHORT] = 2, [LONG] = 4, [DOUBLE] = 8, [LONG8] = 8};
    return tag->count * sizes[tag->type];
}

/* Returns where its values are, for the caller to fill if `values` is NULL. */
static unsigned char *add(struct directory *directory, uint16_t id, enum type type, size_t count,
                          const void *values) {
    unsigned char *kept = directory->values + directory->used;
    struct tag tag = {id, type, count, kept};
    assert(directory->count < TAGS_MAX && directory->used + tag_size(&tag) <= VALUES_MAX);
    directory->tags[directory->count++] = tag;
    directory->used += tag_size(&tag);
    if (values)
        memcpy(kept, values, tag_size(&tag));
    return kept;
}

#define ADD(directory, id, type, c_type, ...)                                                      \
    add(directory, id, type, COUNT(((const c_type[]){__VA_ARGS__})), (const c_type[]){__VA_ARGS__})

static void add_repeated(struct directory *directory, uint16_t id, int count, uint16_t value) {
    unsigned char *values = add(directory, id, SHORT, (size_t)count, NULL);
    for (int i = 0; i < count; i++)
        memcpy(values + 2 * i, &value, sizeof value);
}

/* Values of more than a word follow the directory, each on a multiple of 8. */
static size_t spilled_size(const struct directory *directory, const struct tag *tag) {
    return tag_size(tag) > directory->word ? (MAX(tag_size(tag), tag->room) + 7) / 8 * 8 : 0;
}

static size_t first_entry(const struct directory *directory) {
    return directory->word == 8 ? 24 : 10;
}

static size_t directory_end(const struct directory *directory) {
    size_t word = directory->word;
    return (first_entry(directory) + directory->count * (4 + 2 * word) + word + 7) / 8 * 8;
}

static size_t header_size(const struct directory *directory) {
    size_t size = directory_end(directory);
    for (size_t i = 0; i < directory->count; i++)
        size += spilled_size(directory, &directory->tags[i]);
    return size;
}

static bool write_directory(const struct directory *directory, struct blob **out) {
    static const unsigned char classic[] = {'I', 'I', 42, 0, 8},
                               big[] = {'I', 'I', 43, 0, 8, 0, 0, 0, 16};
    size_t word = directory->word, spill = directory_end(directory);
    unsigned char *file = blob_extend(out, header_size(directory));
    if (!file)
        return false;
    memset(file, 0, header_size(directory));
    memcpy(file, word == 8 ? big : classic, word == 8 ? sizeof big : sizeof classic);
    put(file + 2 * word, directory->count, 2);
    unsigned char *at = file + first_entry(directory);
    for (const struct tag *tag = directory->tags; tag < directory->tags + directory->count;
         tag++, at += word) {
        bool spills = spilled_size(directory, tag) > 0;
        at = put(put(put(at, tag->id, 2), tag->type, 2), tag->count, word);
        put(at, spills ? spill : 0, word);
        memcpy(spills ? file + spill : at, tag->values, tag_size(tag));
        spill += spilled_size(directory, tag);
    }
    return true;
}

/* A sample is the centre of its pixel. */
static void add_place(struct directory *directory, const struct layout *layout) {
    double step = layout->spacing;
    ADD(directory, 33550, DOUBLE, double, step, step, 0);
    ADD(directory, 33922, DOUBLE, double, 0, 0, 0, layout->easting - step / 2,
        layout->northing + step / 2, 0);
    /* Projected, pixels are areas, EPSG:3857. */
    ADD(directory, 34735, SHORT, uint16_t, 1, 1, 0, 3, 1024, 0, 1, 1, 1025, 0, 1, 1, 3072, 0, 1,
        3857);
}

/* In GDAL's own tag, which QGIS and rasterio read too. */
static void add_band_names(struct directory *directory, const struct layout *layout) {
    static const char item[] = "<Item name=\"%s\" sample=\"%d\" role=\"%s\">%s</Item>";
    char xml[256 * BANDS_MAX] = "<GDALMetadata>";
    for (int band = 0; band < layout->bands; band++) {
        text_append(xml, sizeof xml, item, "DESCRIPTION", band, "description",
                    layout->band_names[band]);
        if (*layout->band_units[band])
            text_append(xml, sizeof xml, item, "UNITTYPE", band, "unittype",
                        layout->band_units[band]);
    }
    text_append(xml, sizeof xml, "</GDALMetadata>");
    add(directory, 42112, ASCII, strlen(xml) + 1, xml);
}

/* As the image's description. It may be long, so it is not copied. */
static void add_note(struct directory *directory, const struct layout *layout) {
    assert(strlen(layout->note) < layout->note_room);
    directory->tags[directory->count++] =
        (struct tag){270, ASCII, strlen(layout->note) + 1, (const unsigned char *)layout->note,
                     layout->note_room};
}

bool tif_header(const struct layout *layout, struct blob **out) {
    size_t height = (size_t)layout->height;
    size_t row_bytes = (size_t)layout->width * (size_t)layout->bands * sizeof(float);
    size_t strip_rows = MIN(MAX(STRIP_BYTES / row_bytes, height / STRIPS_MAX + 1), height);
    size_t strips = (height + strip_rows - 1) / strip_rows;
    bool is_big = row_bytes * height + layout->note_room > UINT32_MAX - 2 * VALUES_MAX;
    struct directory directory;
    directory.word = is_big ? 8 : 4;
    directory.count = directory.used = 0;

    ADD(&directory, 256, LONG, uint32_t, (uint32_t)layout->width);
    ADD(&directory, 257, LONG, uint32_t, (uint32_t)height);
    add_repeated(&directory, 258, layout->bands, 32); /* bits per sample */
    ADD(&directory, 259, SHORT, uint16_t, 1);         /* no compression */
    ADD(&directory, 262, SHORT, uint16_t, 1);         /* black is zero */
    add_note(&directory, layout);
    unsigned char *offsets = add(&directory, 273, is_big ? LONG8 : LONG, strips, NULL);
    ADD(&directory, 277, SHORT, uint16_t, (uint16_t)layout->bands);
    ADD(&directory, 278, LONG, uint32_t, (uint32_t)strip_rows);
    unsigned char *sizes = add(&directory, 279, LONG, strips, NULL);
    if (layout->bands > 1)
        add_repeated(&directory, 338, layout->bands - 1, 0); /* the others are no alpha */
    add_repeated(&directory, 339, layout->bands, 3);         /* floating point */
    add_place(&directory, layout);
    add_band_names(&directory, layout);

    for (size_t row = 0; row < height; row += strip_rows) {
        offsets = put(offsets, header_size(&directory) + row * row_bytes, directory.word);
        sizes = put(sizes, MIN(strip_rows, height - row) * row_bytes, 4);
    }
    return write_directory(&directory, out);
}
