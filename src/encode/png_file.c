#include "encode/png_file.h"

#include <isa-l/igzip_lib.h>
#include <png.h>

#include "encode/kernels.h"
#include "encode/stored_block.h"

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
    static const int types[] = {
        [1] = PNG_COLOR_TYPE_GRAY, [3] = PNG_COLOR_TYPE_RGB, [4] = PNG_COLOR_TYPE_RGBA};
    const struct layout *layout = what;
    png_set_IHDR(png, info, (png_uint_32)layout->width, (png_uint_32)layout->height,
                 layout->sample.bits, types[layout->sample.channels], PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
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

/* Deflates all but the first byte, which is the dictionary. With no history at all, ISA-L hashes
 * the stream's address in place of the third byte (write_first_byte in
 * igzip_icf_body_h1_gr_bt.asm), and its output varies from run to run. Returns the end, or NULL. */
static unsigned char *deflate_rest(unsigned char *filtered, size_t size, bool last,
                                   unsigned char *out, size_t room, struct scratch *scratch) {
    struct isal_zstream *stream = SCRATCH_ARRAY(scratch, struct isal_zstream, 1);
    isal_deflate_init(stream);
    stream->level = 1;
    stream->hist_bits = MATCH_DISTANCE_BITS;
    stream->level_buf_size = ISAL_DEF_LVL1_DEFAULT;
    stream->level_buf = scratch_take(scratch, stream->level_buf_size);
    stream->flush = last ? NO_FLUSH : FULL_FLUSH;
    stream->end_of_stream = last;
    stream->next_in = filtered + 1;
    stream->avail_in = (uint32_t)size - 1;
    stream->next_out = out;
    stream->avail_out = (uint32_t)room;
    bool done = isal_deflate_set_dict(stream, filtered, 1) == COMP_OK &&
                isal_deflate(stream) == COMP_OK && stream->avail_in == 0 &&
                stream->internal_state.state == (last ? ZSTATE_END : ZSTATE_NEW_HDR);
    return done ? stream->next_out : NULL;
}

/* Each strip ends on a byte boundary and refers to nothing before it, so strips simply join. */
static struct chunk compress_strip(unsigned char *filtered, size_t size, bool first, bool last,
                                   struct scratch *scratch) {
    static const unsigned char zlib_header[] = {0x78, 0x01}; /* for a 32 KiB window */
    size_t room = size + size / 64 + 1024;
    unsigned char *bytes = scratch_take(scratch, room);
    unsigned char *at = first ? mempcpy(bytes, zlib_header, sizeof zlib_header) : bytes;
    at = put(put_stored_header(at, 1, false), filtered[0], 1);
    at = deflate_rest(filtered, size, last, at, room - (size_t)(at - bytes), scratch);
    return at ? (struct chunk){"IDAT", bytes, (size_t)(at - bytes)} : (struct chunk){NULL};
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
