/* A format: the container that a file's extension names. Adding one is an entry in format.c, and
 * every route that makes what it holds then offers it.
 *
 * A raster file is a header, strips of rows, and a trailer. Strips do not depend on each other, so
 * they can be made on any thread in any order. The functions are stateless, append to `*out`, and
 * return false only for lack of memory.
 */
#pragma once

#include "base/blob.h"
#include "base/error.h"
#include "base/features.h"
#include "base/scratch.h"
#include "encode/archive.h"
#include "encode/features_writer.h"
#include "encode/glb.h"
#include "encode/layout.h"

/* What a format can hold. */
enum content {
    CONTENT_SAMPLES = 1 << 0,
    CONTENT_PIXELS = 1 << 1,
    CONTENT_FILES = 1 << 2,
    CONTENT_FEATURES = 1 << 3,
    CONTENT_TILED_FEATURES = 1 << 4,
    CONTENT_MESH = 1 << 5,
    CONTENT_KIT = 1 << 6,
    CONTENT_ANY = -1,
};

/* How it holds several layers. */
enum bands {
    BANDS_ONE,         /* it does not */
    BANDS_IN_PLANES,   /* all the rows of one, and then those of the next */
    BANDS_INTERLEAVED, /* together at each sample */
};

struct format {
    const char *extension, *media_type, *description;
    unsigned contents;
    bool is_gzipped_in_stores; /* in MBTiles and PMTiles */
    bool streams;              /* an archive that need not know a file's size before its bytes */
    const char *const *also_named; /* other extensions that people give such a file; may be NULL */
    const char *tile_type;         /* what MBTiles calls it; NULL if web maps do not read it */

    const char *packing; /* of samples */
    bool has_encodings;  /* and that is only the default */
    bool big_endian;
    bool is_north_up; /* it says where it lies, so its rows are never flipped */
    bool has_note;    /* of the request that makes it again */
    bool has_quality; /* it can lose detail */
    int sample_bits;  /* the only size that it holds, or 0 */
    /* Unless these are 0 it is compressed whole, which limits its size and takes so many bytes for
     * each sample. */
    int largest_side, working_bytes;
    enum bands bands;
    double cost; /* estimated nanoseconds for a sample, to compress it */

    /* Each may be NULL. With no `compress`, rows are stored as they are packed, so the file's size
     * is known and any part of it can be made alone. */
    bool (*header)(const struct layout *layout, struct blob **out);
    bool (*compress)(const struct layout *layout, struct strip *strip, struct scratch *scratch,
                     struct blob **out);
    bool (*trailer)(struct checksum all_strips, struct blob **out);

    /* Instead of all that, for features, a mesh or an archive. */
    features_writer *write_features;
    bool (*write_mesh)(const struct mesh *mesh, struct blob **out);
    archiver_maker *create_archiver;
};

/* The formats that hold any of some contents. NULL past the last. */
const struct format *format_holding(unsigned contents, size_t index);

/* The one of those with an extension, in any letter case. NULL if there is none. */
const struct format *format_named(unsigned contents, const char *extension);

/* The checksum of two runs of strips, one after the other. `first` may be all zero, for none. */
struct checksum checksum_join(struct checksum first, struct checksum second);

/* Whether a file's size is known before it is made. */
static inline bool format_has_parts(const struct format *format) {
    return format->packing && !format->compress;
}
