#include "encode/format.h"

#include <strings.h>
#include <zlib.h>

#include "encode/geojson.h"
#include "encode/mvt.h"
#include "encode/npy.h"
#include "encode/png_file.h"
#include "encode/tar.h"
#include "encode/tif.h"
#include "encode/webp.h"
#include "encode/zip.h"
#include "params/param.h"

#define BINARY "application/octet-stream"

static const struct format formats[] = {
    {"png", "image/png", "A picture, or samples in an `encoding`.",
     CONTENT_PIXELS | CONTENT_SAMPLES, .tile_type = "png", .packing = "gray16",
     .has_encodings = true, .big_endian = true, .cost = 14, .header = png_file_header,
     .compress = png_file_strip, .trailer = png_file_trailer},
    {"webp", "image/webp",
     "A picture at some `quality`, or samples in an `encoding`, with no loss.",
     CONTENT_PIXELS | CONTENT_SAMPLES, .tile_type = "webp", .packing = "terrarium",
     .has_encodings = true, .has_quality = true, .sample_bits = 8, .largest_side = 4096,
     .working_bytes = 24, .cost = 250, .compress = webp_compress},
    /* People call any file with no header raw. */
    {"r16", BINARY, "Little-endian uint16 with no header, as game engines import it.",
     CONTENT_SAMPLES, .also_named = WORDS("raw"), .packing = "gray16"},
    {"raw", BINARY, "The same as r16, under the name that Unity expects.", CONTENT_SAMPLES,
     .also_named = WORDS("r16"), .packing = "gray16"},
    {"f32", BINARY, "Little-endian float32 with no header.", CONTENT_SAMPLES,
     .also_named = WORDS("raw"), .packing = "float32"},
    {"npy", BINARY,
     "NumPy's float32, shaped (height, width), or for several layers (layers, height, width).",
     CONTENT_SAMPLES, .packing = "float32", .bands = BANDS_IN_PLANES, .header = npy_header},
    {"tif", "image/tiff", "A float32 GeoTIFF, always north up, with a named band for each layer.",
     CONTENT_SAMPLES, .packing = "float32", .bands = BANDS_INTERLEAVED, .is_north_up = true,
     .has_note = true, .header = tif_header},
    {"geojson", "application/geo+json", "GeoJSON, with each one's kind in the property `feature`.",
     CONTENT_FEATURES, .cost = 60, .write_features = geojson_write},
    {"mvt", "application/vnd.mapbox-vector-tile", "A vector tile, with a layer for each kind.",
     CONTENT_TILED_FEATURES, .tile_type = "pbf", .is_gzipped_in_stores = true, .cost = 10,
     .write_features = mvt_write},
    {"glb", "model/gltf-binary", "Binary glTF 2.0, with its colours as a texture.", CONTENT_MESH,
     .write_mesh = glb_write},
    {"tar", "application/x-tar", "A tar archive.", CONTENT_FILES, .create_archiver = tar_create},
    {"zip", "application/zip", "A zip archive, with nothing compressed.",
     CONTENT_FILES | CONTENT_KIT, .create_archiver = zip_create, .streams = true},
};

const struct format *format_holding(unsigned contents, size_t index) {
    for (const struct format *format = formats; format < formats + COUNT(formats); format++)
        if (format->contents & contents && index-- == 0)
            return format;
    return NULL;
}

const struct format *format_named(unsigned contents, const char *extension) {
    for (const struct format *format = formats; format < formats + COUNT(formats); format++)
        if (format->contents & contents && strcasecmp(format->extension, extension) == 0)
            return format;
    return NULL;
}

struct checksum checksum_join(struct checksum first, struct checksum second) {
    if (first.length == 0)
        return second;
    uLong value = adler32_combine(first.value, second.value, (z_off_t)second.length);
    return (struct checksum){(uint32_t)value, first.length + second.length};
}
