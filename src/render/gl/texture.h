/* A rectangle texture that is reused from picture to picture, as an input or as a target.
 *
 * Its size follows from the picture alone. Some drivers, such as zink, divide coordinates by that
 * size, so one left by an earlier picture would change how this one rounds.
 * It belongs to one GL context, and goes with that context.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "render/gl/gl.h"

struct texture {
    GLuint unit;       /* the `binding` that shaders know it by */
    GLenum format;     /* sized */
    bool unfiltered;   /* it is only read at the centres of texels; otherwise filtering is linear */
    GLuint id;         /* 0 until first used */
    GLuint plain_view; /* the same texels, not sRGB; 0 until first used */
    int width, height;
};

/* Makes it at least this large. Its contents are then undefined. */
void texture_reserve(struct texture *texture, int width, int height);

/* Stores floats, or four bytes a texel if that is its format, in part of what is reserved. */
void texture_store(const struct texture *texture, int x, int y, int width, int height,
                   const void *texels);

/* Both of those, from the origin. */
void texture_upload(struct texture *texture, int width, int height, const void *texels);

/* Lets shaders read an 8-bit texture at `unit` with no sRGB decoding. */
void texture_read_as_stored(struct texture *texture, GLuint unit);

size_t texture_bytes(const struct texture *texture);

/* Frees its texels, until it is next reserved. */
void texture_discard(struct texture *texture);
