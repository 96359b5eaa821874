/* A file format. Adding one is a file that defines this table, and a line in format.c.
 *
 * A file is a header, strips of rows, and a trailer. Strips do not depend on each other, so they
 * can be encoded on any thread in any order. The functions are stateless, append to `*out`, and
 * return false only for lack of memory.
 */
#pragma once

#include <stdint.h>

#include "base/blob.h"
#include "base/scratch.h"

/* The whole file's shape. */
struct layout {
    int width, height;
    int channels;    /* of a picture */
    double min, max; /* what 0 and 65535 stand for */
    /* The first sample in map metres, with northing up, and the steps to the next column and row.
     */
    double easting, northing, column_step, row_step;
};

/* Adler-32 of what a compressed format has deflated. */
struct checksum {
    uint32_t value;
    size_t length;
};

struct strip {
    const void *samples; /* floats for data, bytes for a picture */
    int first_row, rows;
    struct checksum checksum; /* set by the format */
};

struct format {
    const char *name; /* the file extension, or for a PNG of data its `encoding` */
    const char *media_type;
    size_t sample_size; /* bytes, before any compression */
    bool compressed;    /* so its size is not known ahead */
    double min, max;    /* the values that it can hold, where those are limited; else both 0 */
    double cost;        /* estimated nanoseconds for a sample */

    bool (*header)(const struct layout *layout, struct blob **out); /* may be NULL */
    bool (*strip)(const struct layout *layout, struct strip *strip, struct scratch *scratch,
                  struct blob **out);
    bool (*trailer)(struct checksum all_strips, struct blob **out); /* may be NULL */
};

/* The formats of data. NULL past the last. */
const struct format *format_at(size_t index);

/* NULL if there is none. */
const struct format *format_named(const char *name);

/* The format of a file extension other than png, where `raw` is Unity's name for r16. */
const struct format *format_for_extension(const char *extension);

/* The format of pictures. */
extern const struct format picture_format;

/* The checksum of two runs of strips, one after the other. `first` may be all zero, for none. */
struct checksum checksum_join(struct checksum first, struct checksum second);

static inline size_t strip_samples(const struct layout *layout, const struct strip *strip) {
    return (size_t)layout->width * (size_t)strip->rows;
}
