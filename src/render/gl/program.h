/* A linked shader program whose uniforms are set by name, with no call to the driver to find them.
 *
 * It belongs to the GL context that built it, and goes with that context.
 */
#pragma once

#include "base/error.h"
#include "params/settings.h"
#include "render/gl/gl.h"

enum { PROGRAM_UNIFORMS_MAX = 40, PROGRAM_PIECES_MAX = 6 };

struct program {
    GLuint id;
    int uniform_count;
    struct uniform {
        char name[32];
        GLenum type;
        GLint location, count;
    } uniforms[PROGRAM_UNIFORMS_MAX];
};

/* The pieces of each stage end in NULL. shaders/common.glsl goes before them. */
bool program_build(struct program *program, const char *const *vertex, const char *const *fragment,
                   struct error *error);

#define SOURCES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Sets a float, a vector or an array named as "NAME[0]" in the program in use. It need not have
 * that uniform. */
void program_set_floats(const struct program *program, const char *name, const float *values);

#define PROGRAM_SET(program, name, ...)                                                            \
    program_set_floats(program, name, (const float[4]){__VA_ARGS__})

/* Gives each parameter to the float uniform u_NAME. A choice is its number in the list. */
void program_set_settings(const struct program *program, const struct settings *settings);
