#include "render/gl/program.h"

#include <assert.h>
#include <string.h>

extern const char shaders_common_glsl[];

static bool attach(GLuint program, GLenum stage, const char *const *pieces, struct error *error) {
    const char *sources[1 + PROGRAM_PIECES_MAX] = {shaders_common_glsl};
    GLsizei count = 1;
    for (; *pieces; pieces++) {
        assert(count < (GLsizei)COUNT(sources));
        sources[count++] = *pieces;
    }
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, count, sources, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    char report[512] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof report, NULL, report);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled || error_set(error, ERROR_INTERNAL, "a shader does not compile: %s", report);
}

static bool link_stages(GLuint program, struct error *error) {
    glLinkProgram(program);
    GLint linked = 0;
    char report[512] = "";
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof report, NULL, report);
    return linked || error_set(error, ERROR_INTERNAL, "shaders do not link: %s", report);
}

static void list_uniforms(struct program *program) {
    glGetProgramiv(program->id, GL_ACTIVE_UNIFORMS, &program->uniform_count);
    assert(program->uniform_count <= PROGRAM_UNIFORMS_MAX);
    for (int i = 0; i < program->uniform_count; i++) {
        struct uniform *uniform = &program->uniforms[i];
        glGetActiveUniform(program->id, (GLuint)i, sizeof uniform->name, NULL, &uniform->count,
                           &uniform->type, uniform->name);
        uniform->location = glGetUniformLocation(program->id, uniform->name);
    }
}

bool program_build(struct program *program, const char *const *vertex, const char *const *fragment,
                   struct error *error) {
    GLuint id = glCreateProgram();
    if (!attach(id, GL_VERTEX_SHADER, vertex, error) ||
        !attach(id, GL_FRAGMENT_SHADER, fragment, error) || !link_stages(id, error)) {
        glDeleteProgram(id);
        return false;
    }
    program->id = id;
    list_uniforms(program);
    return true;
}

static void set_uniform(const struct uniform *uniform, const float *values) {
    switch (uniform->type) {
    case GL_FLOAT_VEC4:
        glUniform4fv(uniform->location, uniform->count, values);
        break;
    case GL_FLOAT_VEC3:
        glUniform3fv(uniform->location, uniform->count, values);
        break;
    case GL_FLOAT_VEC2:
        glUniform2fv(uniform->location, uniform->count, values);
        break;
    default:
        glUniform1fv(uniform->location, uniform->count, values);
    }
}

void program_set_floats(const struct program *program, const char *name, const float *values) {
    for (int i = 0; i < program->uniform_count; i++)
        if (strcmp(program->uniforms[i].name, name) == 0)
            set_uniform(&program->uniforms[i], values);
}

void program_set_settings(const struct program *program, const struct settings *settings) {
    for (size_t i = 0; i < settings->table->count; i++) {
        const struct value *value = &settings->values[i];
        char name[sizeof program->uniforms[0].name] = "u_";
        strncat(name, settings->table->params[i].name, sizeof name - 3);
        PROGRAM_SET(program, name, (float)(value->word == NO_WORD ? value->number : value->word));
    }
}
