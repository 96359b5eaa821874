#include "encode/glb.h"

#include <math.h>

#include "base/json.h"
#include "base/util.h"
#include "encode/little_endian.h"

/* OpenGL's names for things. */
enum {
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
    LINEAR = 9729,
    LINEAR_MIPMAP_LINEAR = 9987,
    CLAMP_TO_EDGE = 33071,
    ARRAY_BUFFER = 34962,
    ELEMENT_ARRAY_BUFFER = 34963,
};

enum { VERTICES, CORNERS, PICTURE };
enum { FILE_HEADER = 12, CHUNK_HEADER = 8 };

static json_t *extreme(const struct blob *vertices, float sign) {
    const struct mesh_vertex *first = (const struct mesh_vertex *)vertices->bytes;
    float most[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (const struct mesh_vertex *at = first; at < first + vertices->size / sizeof *at; at++)
        for (int axis = 0; axis < 3; axis++)
            most[axis] = MAX(most[axis], sign * at->position[axis]);
    return json_pack("[fff]", (double)(sign * most[0]), (double)(sign * most[1]),
                     (double)(sign * most[2]));
}

static json_t *accessor(int view, size_t offset, int component, const char *type, size_t count) {
    return json_pack("{si si si ss sI}", "bufferView", view, "byteOffset", (int)offset,
                     "componentType", component, "type", type, "count", (json_int_t)count);
}

static json_t *accessors(const struct mesh *mesh) {
    size_t count = mesh->vertices->size / sizeof(struct mesh_vertex);
    json_t *positions = accessor(VERTICES, 0, FLOAT, "VEC3", count);
    json_put(&positions, "min", extreme(mesh->vertices, -1));
    json_put(&positions, "max", extreme(mesh->vertices, 1));
    return json_pack(
        "[oooo]", positions,
        accessor(VERTICES, offsetof(struct mesh_vertex, normal), FLOAT, "VEC3", count),
        accessor(VERTICES, offsetof(struct mesh_vertex, texel), FLOAT, "VEC2", count),
        accessor(CORNERS, 0, UNSIGNED_INT, "SCALAR", mesh->corners->size / sizeof(uint32_t)));
}

static json_t *views(const struct mesh *mesh) {
    json_int_t vertices = (json_int_t)mesh->vertices->size,
               corners = (json_int_t)mesh->corners->size;
    return json_pack("[{si sI si si} {si sI sI si} {si sI sI}]", "buffer", 0, "byteLength",
                     vertices, "byteStride", (int)sizeof(struct mesh_vertex), "target",
                     ARRAY_BUFFER, "buffer", 0, "byteOffset", vertices, "byteLength", corners,
                     "target", ELEMENT_ARRAY_BUFFER, "buffer", 0, "byteOffset", vertices + corners,
                     "byteLength", (json_int_t)mesh->png->size);
}

static json_t *material(void) {
    return json_pack("{s[{ss s{s{si} si}}] s[{si si}] s[{si ss}] s[{si si si si}]}", "materials",
                     "name", "ground", "pbrMetallicRoughness", "baseColorTexture", "index", 0,
                     "metallicFactor", 0, "textures", "source", 0, "sampler", 0, "images",
                     "bufferView", PICTURE, "mimeType", "image/png", "samplers", "magFilter",
                     LINEAR, "minFilter", LINEAR_MIPMAP_LINEAR, "wrapS", CLAMP_TO_EDGE, "wrapT",
                     CLAMP_TO_EDGE);
}

static json_t *document(const struct mesh *mesh, size_t size) {
    json_t *primitive = json_pack("{s{si si si} si si}", "attributes", "POSITION", 0, "NORMAL", 1,
                                  "TEXCOORD_0", 2, "indices", 3, "material", 0);
    json_t *root =
        json_pack("{s{ss ss s{sf}} si s[{s[i]}] s[{ss si}] s[{ss s[o]}]}", "asset", "version",
                  "2.0", "generator", "terraind", "extras", "max_error", mesh->max_error, "scene",
                  0, "scenes", "nodes", 0, "nodes", "name", "terrain", "mesh", 0, "meshes", "name",
                  "terrain", "primitives", primitive);
    json_merge(&root, material());
    json_merge(&root, json_pack("{so so s[{sI}]}", "accessors", accessors(mesh), "bufferViews",
                                views(mesh), "buffers", "byteLength", (json_int_t)size));
    return root;
}

static size_t padded(size_t size) {
    return (size + 3) / 4 * 4;
}

static unsigned char *put_blob(unsigned char *at, const struct blob *blob, int padding) {
    memset(at + blob->size, padding, padded(blob->size) - blob->size);
    return (unsigned char *)memcpy(at, blob->bytes, blob->size) + padded(blob->size);
}

bool glb_write(const struct mesh *mesh, struct blob **out) {
    size_t binary = mesh->vertices->size + mesh->corners->size + padded(mesh->png->size);
    struct blob *text = json_write(document(mesh, binary), JSON_COMPACT);
    size_t size = FILE_HEADER + 2 * CHUNK_HEADER + padded(slice_of(text).size) + binary;
    unsigned char *at = text ? blob_extend(out, size) : NULL;
    if (at) {
        at = put(put(mempcpy(at, "glTF", 4), 2, 4), size, 4);
        at = put_blob(mempcpy(put(at, padded(text->size), 4), "JSON", 4), text, ' ');
        at = mempcpy(put(at, binary, 4), "BIN", 4);
        put_blob(put_blob(put_blob(at, mesh->vertices, 0), mesh->corners, 0), mesh->png, 0);
    }
    blob_release(text);
    return at != NULL;
}
