#include "render/canvas.h"

#include <stdlib.h>
#include <string.h>

extern const char shaders_cover_glsl[], shaders_ground_glsl[];

/* The pieces of both stages, which are told apart by their addresses. */
struct sources {
    const char *vertex[PROGRAM_PIECES_MAX], *fragment[PROGRAM_PIECES_MAX];
};

struct cached_program {
    struct cached_program *next;
    struct sources sources;
    struct program program;
};

void canvas_init(struct canvas *canvas) {
    static const GLenum formats[TEXTURE_ROLES] = {
        [TEXTURE_HEIGHT] = GL_R32F,
        [TEXTURE_ELEVATION] = GL_R32F,
        [TEXTURE_GREY] = GL_R8,
        [TEXTURE_RGB] = GL_RGBA8,
        [TEXTURE_SRGB] = GL_SRGB8_ALPHA8,
        [TEXTURE_COVER] = GL_RGBA8,
        [TEXTURE_DAYLIGHT] = GL_RGBA8,
        [TEXTURE_SEEN] = GL_RGBA32F,
        [TEXTURE_BAND_RGB] = GL_RGBA8,
        [TEXTURE_BAND_SRGB] = GL_SRGB8_ALPHA8,
        [TEXTURE_DEPTH] = GL_DEPTH_COMPONENT32F,
    };
    for (GLuint role = 0; role < TEXTURE_ROLES; role++)
        canvas->textures[role] = (struct texture){
            .unit = role, .format = formats[role], .unfiltered = role == TEXTURE_HEIGHT};
    canvas->programs = NULL;
    glGenFramebuffers(1, &canvas->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
    glGenVertexArrays(1, &canvas->no_vertices);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glDisable(GL_DITHER);
    /* It affects sRGB targets only. Attaching one with this off is a data race in Mesa 22's zink.
     */
    glEnable(GL_FRAMEBUFFER_SRGB);
}

void canvas_clear(struct canvas *canvas) {
    while (canvas->programs) {
        struct cached_program *next = canvas->programs->next;
        free(canvas->programs);
        canvas->programs = next;
    }
}

static struct sources sources_of(const char *const *vertex, const char *const *fragment) {
    struct sources sources = {0};
    for (int i = 0; vertex[i]; i++)
        sources.vertex[i] = vertex[i];
    for (int i = 0; fragment[i]; i++)
        sources.fragment[i] = fragment[i];
    return sources;
}

static const struct program *find_program(const struct canvas *canvas, struct sources sources) {
    for (const struct cached_program *cached = canvas->programs; cached; cached = cached->next)
        if (memcmp(&cached->sources, &sources, sizeof sources) == 0)
            return &cached->program;
    return NULL;
}

static const struct program *add_program(struct canvas *canvas, const char *const *vertex,
                                         const char *const *fragment, struct error *error) {
    struct cached_program *cached = calloc(1, sizeof *cached);
    if (!cached) {
        error_no_memory(error);
        return NULL;
    }
    if (!program_build(&cached->program, vertex, fragment, error)) {
        free(cached);
        return NULL;
    }
    cached->sources = sources_of(vertex, fragment);
    cached->next = canvas->programs;
    canvas->programs = cached;
    return &cached->program;
}

const struct program *canvas_use(struct canvas *canvas, const char *const *vertex,
                                 const char *const *fragment, struct error *error) {
    const struct program *program = find_program(canvas, sources_of(vertex, fragment));
    if (!program)
        program = add_program(canvas, vertex, fragment, error);
    if (program)
        glUseProgram(program->id);
    return program;
}

static void set_light(const struct program *program, struct light light) {
    double bearing = light.bearing * DEGREE, altitude = light.altitude * DEGREE;
    PROGRAM_SET(program, "u_light", (float)(sin(bearing) * cos(altitude)),
                (float)(-cos(bearing) * cos(altitude)), (float)sin(altitude));
}

const struct program *canvas_use_style(struct canvas *canvas, const struct scene *scene,
                                       const char *defines, const char *helpers,
                                       struct error *error) {
    const struct picture *picture = scene->picture;
    const struct program *program =
        canvas_use(canvas, SOURCES(shaders_cover_glsl),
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
    PROGRAM_SET(program, "u_exaggeration", (float)scene->exaggeration);
    return program;
}

void canvas_target(struct canvas *canvas, enum texture_role target, bool with_depth, int width,
                   int height) {
    struct texture *colour = &canvas->textures[target], *depth = &canvas->textures[TEXTURE_DEPTH];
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

void canvas_cover(struct canvas *canvas, enum texture_role target, int width, int height) {
    canvas_target(canvas, target, false, width, height);
    glBindVertexArray(canvas->no_vertices);
    glEnable(GL_SCISSOR_TEST);
    for (int row = 0, rows = MAX(PIXELS_AT_ONCE / width, 1); row < height; row += rows) {
        if (row > 0)
            glFlush();
        glScissor(0, row, width, rows);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    glDisable(GL_SCISSOR_TEST);
}

void canvas_trim(struct canvas *canvas, size_t most) {
    for (;;) {
        struct texture *largest = canvas->textures;
        size_t total = 0;
        for (struct texture *texture = canvas->textures; texture < canvas->textures + TEXTURE_ROLES;
             texture++) {
            total += texture_bytes(texture);
            largest = texture_bytes(texture) > texture_bytes(largest) ? texture : largest;
        }
        if (total <= most)
            return;
        /* An attached texture would outlive its name. */
        glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, 0, 0);
        glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, 0, 0);
        texture_discard(largest);
    }
}
