/* What views draw with: the programs, textures and framebuffer of one GL context. For render/ only.
 *
 * A renderer owns one for as long as its context lasts, and only that thread may use it.
 * Row 0 of every texture and target is the top of the picture, or the north of the ground.
 */
#pragma once

#include "render/gl/program.h"
#include "render/gl/texture.h"
#include "render/scene.h"

/* The inputs' numbers are their `binding` in the shaders. */
enum texture_role {
    TEXTURE_HEIGHT,
    TEXTURE_ELEVATION,
    TEXTURE_COVER,
    TEXTURE_SEEN,
    TEXTURE_BAND_RGB,
    TEXTURE_BAND_SRGB,
    TEXTURE_DAYLIGHT,
    TEXTURE_DEPTH,
    TEXTURE_GREY,
    TEXTURE_RGB,
    TEXTURE_SRGB,
    TEXTURE_ROLES,
};

struct canvas {
    GLuint framebuffer;
    GLuint no_vertices; /* the vertex array for shaders that work from gl_VertexID */
    struct texture textures[TEXTURE_ROLES];
    struct cached_program *programs; /* a list */
};

/* Gives a new context its objects. */
void canvas_init(struct canvas *canvas);

/* Frees its memory. Its GL objects go with the context. */
void canvas_clear(struct canvas *canvas);

/* Frees the largest textures until the rest take at most so many bytes. */
void canvas_trim(struct canvas *canvas, size_t most);

/* Makes a program current, building it the first time. NULL on failure. */
const struct program *canvas_use(struct canvas *canvas, const char *const *vertex,
                                 const char *const *fragment, struct error *error);

/* The same for the scene's view and style, with their parameters set. `defines` and `helpers` are
 * more source that the view needs. */
const struct program *canvas_use_style(struct canvas *canvas, const struct scene *scene,
                                       const char *defines, const char *helpers,
                                       struct error *error);

/* Directs drawing to a target, with or without a depth buffer. */
void canvas_target(struct canvas *canvas, enum texture_role target, bool with_depth, int width,
                   int height);

/* The target that a finished picture goes in. */
enum texture_role canvas_output(const struct picture *picture);

/* Runs the current program once for each pixel of a target. */
void canvas_cover(struct canvas *canvas, enum texture_role target, int width, int height);
