#include "encode/png_file.h"

#include <isa-l/igzip_lib.h>
#include <png.h>

#include "encode/kernels.h"

/* Filtered terrain is noise, or runs of one pixel. A match from farther back than a pixel is a
 * coincidence that costs more bits than it saves, and time too. */
enum { MATCH_DISTANCE_BITS = 2 };

typedef void writing(png_structp png, png_infop info, const void *what);

struct chunk {
    const char *name;
    const unsigned char *bytes;
    size_t size;
};

static void append(png_structp png, png_bytep bytes, size_t size) {
    if (!blob_append(png_get_io_ptr(png), bytes, size))
        png_longjmp(png, 1);
}

static bool try_writing(png_structp png, png_infop info, writing *write, const void *what) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    write(png, info, what);
    return true;
}

static bool with_libpng(writing *write, const void *what, struct blob **out) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, out, append, NULL);
    bool written = info && try_writing(png, info, write, what);
    png_destroy_write_struct(&png, &info);
    return written;
}

static void write_header(png_structp png, png_infop info, const void *what) {
    const struct layout *layout = what;
    png_set_IHDR(png, info, (png_uint_32)layout->width, (png_uint_32)layout->height,
                 layout->sample.bits,
                 layout->sample.channels == 1 ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    png_write_info(png, info);
}

static void write_chunk(png_structp png, png_infop info, const void *what) {
    (void)info;
    const struct chunk *chunk = what;
    png_write_chunk(png, (png_const_bytep)chunk->name, chunk->bytes, chunk->size);
}

bool png_file_header(const struct layout *layout, struct blob **out) {
    return with_libpng(write_header, layout, out);
}

/* The first row looks only to its left, because the row above it is in another strip. */
static void filter(const unsigned char *pixels, size_t row_size, int rows, size_t step,
                   unsigned char *out) {
    out[0] = PNG_FILTER_VALUE_SUB;
    for (size_t i = 0; i < row_size; i++)
        out[1 + i] = (unsigned char)(pixels[i] - (i < step ? 0 : pixels[i - step]));
    for (int row = 1; row < rows; row++) {
        pixels += row_size;
        out += 1 + row_size;
        out[0] = PNG_FILTER_VALUE_PAETH;
        SIMD(pack_paeth, pixels, pixels - row_size, row_size, step, out + 1);
    }
}

/* Each strip ends on a byte boundary and refers to nothing before it, so strips simply join. */
static struct chunk compress_strip(unsigned char *filtered, size_t size, bool first, bool last,
                                   struct scratch *scratch) {
    size_t start = first ? 2 : 0, room = size + size / 64 + 1024;
    unsigned char *bytes = scratch_take(scratch, start + room);
    bytes[0] = 0x78; /* zlib's header, for a 32 KiB window; later strips write over it */
    bytes[1] = 0x01;

    struct isal_zstream *stream = SCRATCH_ARRAY(scratch, struct isal_zstream, 1);
    isal_deflate_stateless_init(stream);
    stream->level = 1;
    stream->hist_bits = MATCH_DISTANCE_BITS;
    stream->level_buf_size = ISAL_DEF_LVL1_DEFAULT;
    stream->level_buf = scratch_take(scratch, stream->level_buf_size);
    stream->flush = last ? NO_FLUSH : FULL_FLUSH;
    stream->end_of_stream = last;
    stream->next_in = filtered;
    stream->avail_in = (uint32_t)size;
    stream->next_out = bytes + start;
    stream->avail_out = (uint32_t)room;
    bool done = isal_deflate_stateless(stream) == COMP_OK;
    return (struct chunk){"IDAT", done ? bytes : NULL, start + stream->total_out};
}

bool png_file_strip(const struct layout *layout, struct strip *strip, struct scratch *scratch,
                    struct blob **out) {
    size_t step = sample_size(layout->sample);
    size_t row_size = (size_t)layout->width * step, size = (row_size + 1) * (size_t)strip->rows;
    unsigned char *filtered = scratch_take(scratch, size);
    filter(strip->bytes, row_size, strip->rows, step, filtered);
    strip->checksum = (struct checksum){isal_adler32(1, filtered, size), size};

    struct chunk chunk = compress_strip(filtered, size, strip->first_row == 0,
                                        strip->first_row + strip->rows == layout->height, scratch);
    return chunk.bytes && blob_reserve(out, (*out ? (*out)->size : 0) + chunk.size + 12) &&
           with_libpng(write_chunk, &chunk, out);
}

bool png_file_trailer(struct checksum all_strips, struct blob **out) {
    unsigned char adler[4];
    png_save_uint_32(adler, all_strips.value);
    return with_libpng(write_chunk, &(struct chunk){"IDAT", adler, sizeof adler}, out) &&
           with_libpng(write_chunk, &(struct chunk){"IEND", NULL, 0}, out);
}
