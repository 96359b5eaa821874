#include "render/gl/mesh.h"

#include "base/util.h"

static void store(GLenum target, const void *bytes, size_t size) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, bytes, GL_STATIC_DRAW);
}

GLuint mesh_upload(const float *corners, size_t vertices, const uint32_t *indices, size_t count) {
    GLuint array;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    store(GL_ELEMENT_ARRAY_BUFFER, indices, count * sizeof *indices);
    if (corners) {
        store(GL_ARRAY_BUFFER, corners, vertices * 2 * sizeof *corners);
        glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
        glEnableVertexAttribArray(0);
    }
    return array;
}

void mesh_draw(int first, int count, int instances) {
    int run = 3 * (TRIANGLES_AT_ONCE / instances);
    for (int done = 0; done < count; done += run) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer */
        const void *offset = (const void *)(sizeof(uint32_t) * (size_t)(first + done));
        glDrawElementsInstanced(GL_TRIANGLES, MIN(run, count - done), GL_UNSIGNED_INT, offset,
                                instances);
        glFlush();
    }
}
