/* Daniel Lubarov's binary triangle tree, relative to the camera, so that it is built once.
 *
 * A triangle splits while the camera is nearer to the middle of its long edge than so many times
 * that edge's length. Two triangles that share a long edge always agree, so there are no cracks.
 * The rule looks the same at every scale, so the whole tree is one ring of triangles repeated at
 * doubling sizes, around a core. Far-plane culling is the number of rings drawn, and each part is
 * sorted by its angle from straight ahead, so culling to the field of view is a count too.
 *
 * It belongs to one GL context, and goes with that context.
 */
#pragma once

#include "base/scratch.h"
#include "render/gl/gl.h"

enum {
    TREE_SECTORS = 32, /* from straight ahead round to straight behind */
};

struct triangle_tree {
    GLuint array; /* 0 until built */
    /* The rule's factor, which is at most 120. The smallest triangles have short edges of 1. The
     * first ring starts about twice this far out, and is complete out to twice that. */
    int split;
    /* Where each sector's indices start: the core's, and then the ring's. */
    GLsizei starts[2 * TREE_SECTORS + 1];
};

void triangle_tree_build(struct triangle_tree *tree, int split, struct scratch *scratch);

/* Draws what lies within `angle` radians of straight ahead. Ring n is instance n. */
void triangle_tree_draw(const struct triangle_tree *tree, double angle, int rings);
