/* Binary glTF 2.0, of one mesh with a texture. Stateless. */
#pragma once

#include <stdint.h>

#include "base/blob.h"

struct mesh_vertex {
    float position[3], normal[3], texel[2];
};

/* It borrows its blobs. */
struct mesh {
    const struct blob *vertices, *corners; /* the second of uint32_t, with three to a triangle */
    const struct blob *png;
    double max_error;
};

/* Appends. False only for lack of memory. */
bool glb_write(const struct mesh *mesh, struct blob **out);
