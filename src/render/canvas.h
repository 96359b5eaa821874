/* What views draw with: the inside of a renderer. For render/ only.
 *
 * Row 0 of every texture and target is the top of the picture, or the north of the ground.
 */
#pragma once

#include "render/gl/program.h"
#include "render/gl/texture.h"
#include "render/renderer.h"

/* The inputs' numbers are their `binding` in the shaders. */
enum texture_role {
    TEXTURE_HEIGHT,
    TEXTURE_ELEVATION,
    TEXTURE_GREY,
    TEXTURE_RGB,
    TEXTURE_SRGB,
    TEXTURE_ROLES,
};

enum { RENDERER_PROGRAMS_MAX = 32 };

struct renderer {
    const struct device *device;
    bool has_context;
    GLuint framebuffer;
    GLuint no_vertices; /* the vertex array for shaders that work from gl_VertexID */
    struct texture textures[TEXTURE_ROLES];
    struct cached_program {
        const char *first, *second; /* the sources that tell it from the others */
        struct program program;
    } programs[RENDERER_PROGRAMS_MAX];
};

/* Gives a new context its objects. */
void canvas_init(struct renderer *renderer);

/* Makes current the program of the scene's view and style, with their parameters set. */
const struct program *canvas_use_style(struct renderer *renderer, const struct scene *scene,
                                       struct error *error);

void canvas_upload(struct renderer *renderer, enum texture_role role, const struct field *field);

/* The target that a finished picture goes in. */
enum texture_role canvas_output(const struct picture *picture);

/* Runs the current program once for each pixel of a target. */
void canvas_cover(struct renderer *renderer, enum texture_role target, int width, int height);
