#include "encode/webp.h"

#include <assert.h>
#include <webp/encode.h>

/* Each step beyond these costs far more time than it saves bytes. */
static const struct {
    int lossy_method, lossless_method;
    float lossless_effort;
} trade = {.lossy_method = 2, .lossless_method = 1, .lossless_effort = 0};

static int append(const uint8_t *bytes, size_t size, const WebPPicture *picture) {
    return blob_append(picture->custom_ptr, bytes, size);
}

static const unsigned char *as_rgb(const struct layout *layout, const unsigned char *pixels,
                                   struct scratch *scratch) {
    if (layout->sample.channels == 3)
        return pixels;
    size_t count = (size_t)layout->width * (size_t)layout->height;
    unsigned char *rgb = scratch_take(scratch, 3 * count);
    for (size_t i = 0; i < count; i++)
        rgb[3 * i] = rgb[3 * i + 1] = rgb[3 * i + 2] = pixels[i];
    return rgb;
}

bool webp_compress(const struct layout *layout, struct strip *strip, struct scratch *scratch,
                   struct blob **out) {
    assert(strip->rows == layout->height && layout->sample.bits == 8);
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigInit(&config) || !WebPPictureInit(&picture))
        return false;
    config.lossless = picture.use_argb = layout->quality == QUALITY_LOSSLESS;
    config.method = config.lossless ? trade.lossless_method : trade.lossy_method;
    config.quality = config.lossless ? trade.lossless_effort : (float)layout->quality;
    picture.width = layout->width;
    picture.height = layout->height;
    picture.writer = append;
    picture.custom_ptr = out;
    config.exact = true; /* even where the fourth channel is 0 */
    bool written = (layout->sample.channels == 4
                        ? WebPPictureImportRGBA(&picture, strip->bytes, 4 * layout->width)
                        : WebPPictureImportRGB(&picture, as_rgb(layout, strip->bytes, scratch),
                                               3 * layout->width)) &&
                   WebPEncode(&config, &picture);
    WebPPictureFree(&picture);
    return written;
}
