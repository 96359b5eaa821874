#include "encode/format.h"

#include <zlib.h>

#include "base/text.h"

#define FORMATS(X)                                                                                 \
    X(r16)                                                                                         \
    X(f32)                                                                                         \
    X(npy)                                                                                         \
    X(tif)                                                                                         \
    X(gray16)                                                                                      \
    X(terrarium)                                                                                   \
    X(mapbox)

#define DECLARE(name) extern const struct format name##_format;
#define LIST(name) &name##_format,

FORMATS(DECLARE)

const struct format *format_at(size_t index) {
    static const struct format *const formats[] = {FORMATS(LIST) NULL};
    return formats[MIN(index, COUNT(formats) - 1)];
}

const struct format *format_named(const char *name) {
    size_t index = 0;
    while (format_at(index) && !text_same_name(format_at(index)->name, name))
        index++;
    return format_at(index);
}

const struct format *format_for_extension(const char *extension) {
    return text_same_name(extension, "raw") ? &r16_format : format_named(extension);
}

struct checksum checksum_join(struct checksum first, struct checksum second) {
    if (first.length == 0)
        return second;
    uLong value = adler32_combine(first.value, second.value, (z_off_t)second.length);
    return (struct checksum){(uint32_t)value, first.length + second.length};
}
