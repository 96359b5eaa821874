#include "render/gl/texture.h"

#include "base/util.h"

enum { TEXELS_KEPT = 4 << 20 };

static void discard(struct texture *texture) {
    glDeleteTextures(1, &texture->id);
    texture->id = 0;
    texture->width = texture->height = 0;
}

void texture_reserve(struct texture *texture, int width, int height) {
    glActiveTexture(GL_TEXTURE0 + texture->unit);
    if (width <= texture->width && height <= texture->height) {
        glBindTexture(GL_TEXTURE_RECTANGLE, texture->id);
        return;
    }
    /* A wide picture followed by a tall one must not make a huge square. */
    if ((long)MAX(width, texture->width) * MAX(height, texture->height) <= TEXELS_KEPT) {
        width = MAX(width, texture->width);
        height = MAX(height, texture->height);
    }
    discard(texture);
    texture->width = width;
    texture->height = height;
    glGenTextures(1, &texture->id);
    glBindTexture(GL_TEXTURE_RECTANGLE, texture->id);
    glTexStorage2D(GL_TEXTURE_RECTANGLE, 1, texture->format, width, height);
}

void texture_upload(struct texture *texture, int width, int height, const float *samples) {
    texture_reserve(texture, width, height);
    glTexSubImage2D(GL_TEXTURE_RECTANGLE, 0, 0, 0, width, height, GL_RED, GL_FLOAT, samples);
}

void texture_trim(struct texture *texture) {
    if ((long)texture->width * texture->height > TEXELS_KEPT)
        discard(texture);
}
