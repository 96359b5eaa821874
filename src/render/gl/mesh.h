/* Triangles that never change, in a vertex array object. It belongs to one GL context, and goes
 * with that context. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "render/gl/gl.h"

/* `corners` holds two floats a vertex, or is NULL if the shader works from gl_VertexID. Returns the
 * vertex array. */
GLuint mesh_upload(const float *corners, size_t vertices, const uint32_t *indices, size_t count);

/* Draws some of the bound array's indices. */
void mesh_draw(int first, int count, int instances);
