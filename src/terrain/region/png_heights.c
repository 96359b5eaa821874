#include "terrain/region/png_heights.h"

#include <png.h>

#include "base/text.h"

/* The signature, and the first chunk up to its colour type. */
enum { SIGNATURE = 8, WIDTH_AT = 16, HEIGHT_AT = 20, DEPTH_AT = 24, COLOUR_AT = 25, HEADER = 26 };

struct reader {
    const unsigned char *next;
    size_t left;
    uint16_t *greys; /* NULL if it only checks */
    char fault[120];
};

static void take(png_structp png, png_bytep bytes, size_t size) {
    struct reader *reader = png_get_io_ptr(png);
    if (size > reader->left)
        png_error(png, "it is cut short");
    memcpy(bytes, reader->next, size);
    reader->next += size;
    reader->left -= size;
}

static void fail(png_structp png, png_const_charp message) {
    struct reader *reader = png_get_error_ptr(png);
    text_escape(reader->fault, sizeof reader->fault, message);
    png_longjmp(png, 1);
}

static void ignore(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

static void ask_for_greys(png_structp png) {
    png_set_expand_16(png);
    png_set_strip_alpha(png);
    png_set_rgb_to_gray_fixed(png, PNG_ERROR_ACTION_NONE, PNG_RGB_TO_GRAY_DEFAULT,
                              PNG_RGB_TO_GRAY_DEFAULT);
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
        png_set_swap(png);
}

static bool read_rows(png_structp png, png_infop info, struct reader *reader) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_read_fn(png, reader, take);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    if (reader->greys)
        ask_for_greys(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    size_t width = png_get_image_width(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (size_t row = 0; row < png_get_image_height(png, info); row++)
            png_read_row(png, reader->greys ? (png_bytep)(reader->greys + row * width) : NULL,
                         NULL);
    return true;
}

static bool read_through(const struct value *value, struct reader *reader) {
    reader->next = value->bytes;
    reader->left = value->count;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, reader, fail, ignore);
    png_infop info = png_create_info_struct(png);
    bool read = info && read_rows(png, info, reader);
    png_destroy_read_struct(&png, &info, NULL);
    return read;
}

struct png_heights png_heights_header(const struct value *png) {
    static const size_t channels[8] = {1, 0, 3, 1, 2, 0, 4};
    struct png_heights header = {(int)MIN(png_get_uint_32(png->bytes + WIDTH_AT), 1U << 20),
                                 (int)MIN(png_get_uint_32(png->bytes + HEIGHT_AT), 1U << 20),
                                 png->bytes[DEPTH_AT]};
    header.unpacked = (size_t)header.width * (size_t)header.height * (size_t)header.depth *
                      channels[png->bytes[COLOUR_AT] % 8] / 8;
    return header;
}

static bool check_size(struct png_heights header, const char *name, struct error *error) {
    if (MAX(header.width, header.height) > PNG_HEIGHTS_SIDE_MAX)
        return error_invalid(error, name,
                             "%s may be at most %d pixels a side, not %d×%d; shrink it", name,
                             PNG_HEIGHTS_SIDE_MAX, header.width, header.height);
    return header.unpacked <= PNG_HEIGHTS_BYTES_MAX ||
           error_invalid(error, name,
                         "%s may unpack to %zu MiB, not %zu; save it as grey with no alpha", name,
                         PNG_HEIGHTS_BYTES_MAX / MIB, (header.unpacked + MIB - 1) / MIB);
}

bool png_heights_check(const struct value *png, const char *name, struct error *error) {
    if (png->held && atomic_load(&png->held->is_sound))
        return true;
    if (png->count < HEADER || png_sig_cmp(png->bytes, 0, SIGNATURE) != 0)
        return error_invalid(
            error, name, "%s must be a PNG; gdal_translate -of PNG makes one from a GeoTIFF", name);
    struct reader reader = {0};
    if (!check_size(png_heights_header(png), name, error))
        return false;
    if (!read_through(png, &reader))
        return *reader.fault
                   ? error_invalid(error, name, "%s is a damaged PNG: %s", name, reader.fault)
                   : error_no_memory(error);
    if (png->held)
        atomic_store(&png->held->is_sound, true);
    return true;
}

struct png_heights png_heights_decode(const struct value *png, struct scratch *scratch) {
    struct png_heights heights = png_heights_header(png);
    struct reader reader = {.greys =
                                SCRATCH_ARRAY(scratch, uint16_t, heights.width * heights.height)};
    heights.greys = read_through(png, &reader) ? reader.greys : NULL;
    return heights;
}
