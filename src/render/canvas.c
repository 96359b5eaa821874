#include "render/canvas.h"

#include <string.h>

extern const char shaders_cover_glsl[], shaders_ground_glsl[];

void canvas_init(struct renderer *renderer) {
    static const GLenum formats[TEXTURE_ROLES] = {
        [TEXTURE_HEIGHT] = GL_R32F, [TEXTURE_ELEVATION] = GL_R32F,    [TEXTURE_GREY] = GL_R8,
        [TEXTURE_RGB] = GL_RGBA8,   [TEXTURE_SRGB] = GL_SRGB8_ALPHA8,
    };
    for (GLuint role = 0; role < TEXTURE_ROLES; role++)
        renderer->textures[role] = (struct texture){.unit = role, .format = formats[role]};
    memset(renderer->programs, 0, sizeof renderer->programs);
    glGenFramebuffers(1, &renderer->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->framebuffer);
    glGenVertexArrays(1, &renderer->no_vertices);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glDisable(GL_DITHER);
}

static struct program *program_slot(struct renderer *renderer, const char *first,
                                    const char *second) {
    struct cached_program *slot = renderer->programs;
    while (slot->first && (slot->first != first || slot->second != second)) {
        slot++;
        assert(slot < renderer->programs + RENDERER_PROGRAMS_MAX);
    }
    slot->first = first;
    slot->second = second;
    return &slot->program;
}

const struct program *canvas_use_style(struct renderer *renderer, const struct scene *scene,
                                       struct error *error) {
    const struct picture *picture = scene->picture;
    const char *view = picture->view->shader, *style = picture->style->shader;
    struct program *program = program_slot(renderer, view, style);
    if (!program->id && !program_build(program, SOURCES(shaders_cover_glsl),
                                       SOURCES(shaders_ground_glsl, style, view), error))
        return NULL;
    glUseProgram(program->id);
    program_set_settings(program, &picture->style_settings);
    PROGRAM_SET(program, "u_scale", (float)picture->scale);
    PROGRAM_SET(program, "u_exaggeration", (float)picture->exaggeration);
    return program;
}

void canvas_upload(struct renderer *renderer, enum texture_role role, const struct field *field) {
    texture_upload(&renderer->textures[role], field->window.width, field->window.height,
                   field->samples);
}

enum texture_role canvas_output(const struct picture *picture) {
    if (picture_channels(picture) == 1)
        return TEXTURE_GREY;
    return picture->style->output == OUTPUT_LINEAR_LIGHT ? TEXTURE_SRGB : TEXTURE_RGB;
}

void canvas_cover(struct renderer *renderer, enum texture_role target, int width, int height) {
    struct texture *texture = &renderer->textures[target];
    texture_reserve(texture, width, height);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture->id, 0);
    glViewport(0, 0, width, height);
    glBindVertexArray(renderer->no_vertices);
    glEnable(GL_FRAMEBUFFER_SRGB); /* affects sRGB targets only */
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDisable(GL_FRAMEBUFFER_SRGB);
}
