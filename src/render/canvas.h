/* What views draw with: the inside of a renderer. For render/ only.
 *
 * Row 0 of every texture and target is the top of the picture, or the north of the ground.
 */
#pragma once

#include "render/gl/program.h"
#include "render/gl/texture.h"
#include "render/renderer.h"
#include "render/views/triangle_tree.h"

/* The inputs' numbers are their `binding` in the shaders. */
enum texture_role {
    TEXTURE_HEIGHT,
    TEXTURE_ELEVATION,
    TEXTURE_COVER,
    TEXTURE_SEEN,
    TEXTURE_BAND_RGB,
    TEXTURE_BAND_SRGB,
    TEXTURE_DEPTH,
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
    GLuint grid;        /* the orbit view's mesh; 0 until built */
    struct triangle_tree tree;
    struct texture textures[TEXTURE_ROLES];
    struct cached_program {
        const char *sources[2 * PROGRAM_PIECES_MAX]; /* of both stages */
        struct program program;
    } programs[RENDERER_PROGRAMS_MAX];
};

/* Gives a new context its objects. */
void canvas_init(struct renderer *renderer);

/* Makes a program current, building it the first time. NULL on failure. */
const struct program *canvas_use(struct renderer *renderer, const char *const *vertex,
                                 const char *const *fragment, struct error *error);

/* The same for the scene's view and style, with their parameters set. `defines` and `helpers` are
 * more source that the view needs. */
const struct program *canvas_use_style(struct renderer *renderer, const struct scene *scene,
                                       const char *defines, const char *helpers,
                                       struct error *error);

/* Directs drawing to a target, with or without a depth buffer. */
void canvas_target(struct renderer *renderer, enum texture_role target, bool with_depth, int width,
                   int height);

/* The target that a finished picture goes in. */
enum texture_role canvas_output(const struct picture *picture);

/* Runs the current program once for each pixel of a target. */
void canvas_cover(struct renderer *renderer, enum texture_role target, int width, int height);
