#include "encode/gzip.h"

#include <stdint.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

enum { GZIP_WINDOW = 16 + MAX_WBITS, LEVEL = 3, MEMORY_LEVEL = 8 };

bool gzip_pack(const void *bytes, size_t size, struct blob **out) {
    z_stream stream = {.next_in = bytes, .avail_in = (uInt)size};
    if (deflateInit2(&stream, LEVEL, Z_DEFLATED, GZIP_WINDOW, MEMORY_LEVEL, Z_DEFAULT_STRATEGY) !=
        Z_OK)
        return false;
    stream.avail_out = (uInt)deflateBound(&stream, size);
    stream.next_out = blob_extend(out, stream.avail_out);
    bool packed = stream.next_out && deflate(&stream, Z_FINISH) == Z_STREAM_END;
    if (packed)
        (*out)->size -= stream.avail_out;
    deflateEnd(&stream);
    return packed;
}

/* Its last four bytes say how much it holds. */
struct blob *gzip_unpack(const void *bytes, size_t size, size_t limit) {
    uint32_t length;
    z_stream stream = {.next_in = bytes, .avail_in = (uInt)size};
    if (size < sizeof length)
        return NULL;
    memcpy(&length, stream.next_in + size - sizeof length, sizeof length);
    if (length > limit || inflateInit2(&stream, GZIP_WINDOW) != Z_OK)
        return NULL;
    struct blob *out = NULL;
    stream.avail_out = length;
    stream.next_out = blob_extend(&out, length);
    bool whole = out && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    if (whole)
        return out;
    blob_release(out);
    return NULL;
}
