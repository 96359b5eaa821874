#include "render/gl/texture.h"

#include "base/util.h"

void texture_discard(struct texture *texture) {
    glDeleteTextures(1, &texture->id);
    glDeleteTextures(1, &texture->plain_view);
    texture->id = texture->plain_view = 0;
    texture->width = texture->height = 0;
}

/* Coarse enough that tiles with different margins share a texture. */
static int rounded_up(int side) {
    enum { STEP = 32 };
    return (side + STEP - 1) / STEP * STEP;
}

void texture_reserve(struct texture *texture, int width, int height) {
    width = rounded_up(width);
    height = rounded_up(height);
    glActiveTexture(GL_TEXTURE0 + texture->unit);
    if (width == texture->width && height == texture->height) {
        glBindTexture(GL_TEXTURE_RECTANGLE, texture->id);
        return;
    }
    texture_discard(texture);
    texture->width = width;
    texture->height = height;
    glGenTextures(1, &texture->id);
    glBindTexture(GL_TEXTURE_RECTANGLE, texture->id);
    glTexStorage2D(GL_TEXTURE_RECTANGLE, 1, texture->format, width, height);
    if (texture->unfiltered) {
        glTexParameteri(GL_TEXTURE_RECTANGLE, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_RECTANGLE, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
}

void texture_store(const struct texture *texture, int x, int y, int width, int height,
                   const void *texels) {
    bool is_bytes = texture->format == GL_RGBA8;
    glActiveTexture(GL_TEXTURE0 + texture->unit);
    glTexSubImage2D(GL_TEXTURE_RECTANGLE, 0, x, y, width, height, is_bytes ? GL_RGBA : GL_RED,
                    is_bytes ? GL_UNSIGNED_BYTE : GL_FLOAT, texels);
}

void texture_upload(struct texture *texture, int width, int height, const void *texels) {
    texture_reserve(texture, width, height);
    texture_store(texture, 0, 0, width, height, texels);
}

void texture_read_as_stored(struct texture *texture, GLuint unit) {
    if (!texture->plain_view) {
        glGenTextures(1, &texture->plain_view);
        glTextureView(texture->plain_view, GL_TEXTURE_RECTANGLE, texture->id, GL_RGBA8, 0, 1, 0, 1);
    }
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_RECTANGLE, texture->plain_view);
    /* Mesa starts a view with a 2D texture's defaults, not a rectangle's. */
    glTexParameteri(GL_TEXTURE_RECTANGLE, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_RECTANGLE, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_RECTANGLE, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

size_t texture_bytes(const struct texture *texture) {
    return (size_t)texture->width * (size_t)texture->height *
           (texture->format == GL_RGBA32F ? 16 : 4);
}
