#include "render/canvas.h"

#include <string.h>

extern const char shaders_cover_glsl[], shaders_ground_glsl[];

void canvas_init(struct renderer *renderer) {
    static const GLenum formats[TEXTURE_ROLES] = {
        [TEXTURE_HEIGHT] = GL_R32F,
        [TEXTURE_ELEVATION] = GL_R32F,
        [TEXTURE_GREY] = GL_R8,
        [TEXTURE_RGB] = GL_RGBA8,
        [TEXTURE_SRGB] = GL_SRGB8_ALPHA8,
        [TEXTURE_COVER] = GL_RGBA8,
        [TEXTURE_SEEN] = GL_RGBA32F,
        [TEXTURE_BAND_RGB] = GL_RGBA8,
        [TEXTURE_BAND_SRGB] = GL_SRGB8_ALPHA8,
        [TEXTURE_DEPTH] = GL_DEPTH_COMPONENT32F,
    };
    for (GLuint role = 0; role < TEXTURE_ROLES; role++)
        renderer->textures[role] = (struct texture){
            .unit = role, .format = formats[role], .unfiltered = role == TEXTURE_HEIGHT};
    memset(renderer->programs, 0, sizeof renderer->programs);
    renderer->grid = renderer->tree.array = 0;
    glGenFramebuffers(1, &renderer->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->framebuffer);
    glGenVertexArrays(1, &renderer->no_vertices);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glDisable(GL_DITHER);
}

const struct program *canvas_use(struct renderer *renderer, const char *const *vertex,
                                 const char *const *fragment, struct error *error) {
    const char *sources[2 * PROGRAM_PIECES_MAX] = {0};
    for (int i = 0; vertex[i]; i++)
        sources[i] = vertex[i];
    for (int i = 0; fragment[i]; i++)
        sources[PROGRAM_PIECES_MAX + i] = fragment[i];
    struct cached_program *slot = renderer->programs;
    while (slot->program.id && memcmp(slot->sources, sources, sizeof sources) != 0) {
        slot++;
        assert(slot < renderer->programs + RENDERER_PROGRAMS_MAX);
    }
    if (!slot->program.id && !program_build(&slot->program, vertex, fragment, error))
        return NULL;
    memcpy(slot->sources, sources, sizeof sources);
    glUseProgram(slot->program.id);
    return &slot->program;
}

static void set_light(const struct program *program, struct light light) {
    double bearing = light.bearing * DEGREE, altitude = light.altitude * DEGREE;
    PROGRAM_SET(program, "u_light", (float)(sin(bearing) * cos(altitude)),
                (float)(-cos(bearing) * cos(altitude)), (float)sin(altitude));
}

const struct program *canvas_use_style(struct renderer *renderer, const struct scene *scene,
                                       const char *defines, const char *helpers,
                                       struct error *error) {
    const struct picture *picture = scene->picture;
    const struct program *program =
        canvas_use(renderer, SOURCES(shaders_cover_glsl),
                   SOURCES(defines, shaders_ground_glsl, helpers, picture->style->shader,
                           picture->view->shader),
                   error);
    if (!program)
        return NULL;
    PROGRAM_SET(program, "u_range", (float)scene->ground.min_elevation,
                (float)scene->ground.max_elevation);
    if (picture->style->light)
        set_light(program, picture->style->light(&picture->style_settings));
    program_set_settings(program, &picture->style_settings);
    PROGRAM_SET(program, "u_scale", (float)picture->scale);
    PROGRAM_SET(program, "u_exaggeration", (float)picture->exaggeration);
    return program;
}

void canvas_target(struct renderer *renderer, enum texture_role target, bool with_depth, int width,
                   int height) {
    struct texture *colour = &renderer->textures[target],
                   *depth = &renderer->textures[TEXTURE_DEPTH];
    texture_reserve(colour, width, height);
    if (with_depth)
        texture_reserve(depth, width, height);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, colour->id, 0);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, with_depth ? depth->id : 0, 0);
    glViewport(0, 0, width, height);
}

enum texture_role canvas_output(const struct picture *picture) {
    if (picture_channels(picture) == 1)
        return TEXTURE_GREY;
    return picture->style->colour == COLOUR_LINEAR_LIGHT ? TEXTURE_SRGB : TEXTURE_RGB;
}

void canvas_cover(struct renderer *renderer, enum texture_role target, int width, int height) {
    canvas_target(renderer, target, false, width, height);
    glBindVertexArray(renderer->no_vertices);
    glEnable(GL_FRAMEBUFFER_SRGB); /* affects sRGB targets only */
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDisable(GL_FRAMEBUFFER_SRGB);
}
