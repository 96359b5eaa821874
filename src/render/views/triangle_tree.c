#include "render/views/triangle_tree.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

#include "base/util.h"
#include "render/gl/mesh.h"

/* Squared lengths of long edges: the core's, and the larger of the ring's two. */
enum { CORE_EDGE = 2, RING_EDGE = 8 };

enum { HALF = 512, SIDE = 2 * HALF + 1, TRIANGLES_MAX = 1 << 20, PARTS = 2 * TREE_SECTORS };

struct corner {
    int x, y;
};

struct triangle {
    struct corner apex, left, right;
};

struct leaves {
    struct triangle *triangles;
    unsigned char *parts;
    int count;
    long split;
};

static int part_of(struct triangle triangle, bool in_core) {
    double x = triangle.apex.x + triangle.left.x + triangle.right.x;
    double y = triangle.apex.y + triangle.left.y + triangle.right.y;
    int sector = (int)(atan2(fabs(x), y) / PI * TREE_SECTORS);
    /* Triangles at the camera's feet span wide angles, so they are always drawn. */
    sector = hypot(x, y) < 3 * 16 ? 0 : MIN(sector, TREE_SECTORS - 1);
    return in_core ? sector : TREE_SECTORS + sector;
}

/* NOLINTNEXTLINE(misc-no-recursion): each call halves the triangle */
static void divide(struct leaves *leaves, struct triangle triangle) {
    struct corner left = triangle.left, right = triangle.right;
    struct corner middle = {(left.x + right.x) / 2, (left.y + right.y) / 2};
    long edge = (left.x - right.x) * (left.x - right.x) + (left.y - right.y) * (left.y - right.y);
    if (edge > CORE_EDGE &&
        middle.x * middle.x + middle.y * middle.y < leaves->split * leaves->split * edge) {
        divide(leaves, (struct triangle){middle, triangle.apex, left});
        divide(leaves, (struct triangle){middle, right, triangle.apex});
    } else if (edge <= RING_EDGE) {
        leaves->parts[leaves->count] = (unsigned char)part_of(triangle, edge == CORE_EDGE);
        leaves->triangles[leaves->count++] = triangle;
    }
}

static struct leaves grow(int factor, struct scratch *scratch) {
    struct leaves leaves = {SCRATCH_ARRAY(scratch, struct triangle, TRIANGLES_MAX),
                            scratch_take(scratch, TRIANGLES_MAX), .split = factor};
    const struct corner corners[] = {{-HALF, -HALF}, {HALF, -HALF}, {HALF, HALF}, {-HALF, HALF}};
    for (int i = 0; i < 4; i++)
        divide(&leaves, (struct triangle){{0, 0}, corners[i], corners[(i + 1) % 4]});
    return leaves;
}

struct vertices {
    uint32_t *numbers; /* for each place on the grid; 0 if it has none yet */
    float *corners;
    uint32_t count;
};

static uint32_t number_of(struct vertices *vertices, struct corner corner) {
    uint32_t *number = &vertices->numbers[(corner.y + HALF) * SIDE + corner.x + HALF];
    if (*number == 0) {
        vertices->corners[2 * vertices->count] = (float)corner.x;
        vertices->corners[2 * vertices->count + 1] = (float)corner.y;
        *number = ++vertices->count;
    }
    return *number - 1;
}

void triangle_tree_build(struct triangle_tree *tree, int split, struct scratch *scratch) {
    struct leaves leaves = grow(split, scratch);
    tree->split = split;
    struct vertices vertices = {SCRATCH_ARRAY(scratch, uint32_t, SIDE * SIDE),
                                SCRATCH_ARRAY(scratch, float, 2 * SIDE * SIDE)};
    memset(vertices.numbers, 0, sizeof *vertices.numbers * SIDE * SIDE);
    uint32_t *indices = SCRATCH_ARRAY(scratch, uint32_t, 3 * leaves.count);
    GLsizei count = 0;
    for (int part = 0; part < PARTS; part++) {
        tree->starts[part] = count;
        for (int i = 0; i < leaves.count; i++) {
            if (leaves.parts[i] != part)
                continue;
            indices[count++] = number_of(&vertices, leaves.triangles[i].apex);
            indices[count++] = number_of(&vertices, leaves.triangles[i].left);
            indices[count++] = number_of(&vertices, leaves.triangles[i].right);
        }
    }
    tree->starts[PARTS] = count;
    tree->array = mesh_upload(vertices.corners, vertices.count, indices, (size_t)count);
}

static void draw_part(const GLsizei *starts, int sectors, int instances) {
    mesh_draw(starts[0], starts[sectors] - starts[0], instances);
}

void triangle_tree_draw(const struct triangle_tree *tree, double angle, int rings) {
    const double widest_triangle = 0.07; /* radians from its centre, outside the always drawn */
    int sectors = (int)MIN(ceil((angle + widest_triangle) / PI * TREE_SECTORS), TREE_SECTORS);
    glBindVertexArray(tree->array);
    draw_part(tree->starts, sectors, 1);
    draw_part(tree->starts + TREE_SECTORS, sectors, rings);
}
