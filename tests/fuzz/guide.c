/* Bytes as the shapes of a guide, which is then drawn and drained. */
#include <assert.h>

#include "base/json.h"
#include "fuzz.h"
#include "terrain/eroded/pyramid.h"
#include "terrain/guide/shapes.h"

enum { HEAD = 3, POINTS_EACH = 4, SHAPE_BYTES = HEAD + 2 * POINTS_EACH };

static json_t *shape_of(const uint8_t *bytes, double extent) {
    const struct param *kind = param_table_find(&shape_param.members, "kind");
    size_t word = bytes[0] % 16 % (SHAPE_FLAT + 1), count = 1 + bytes[0] / 16 % POINTS_EACH;
    json_t *points = json_array();
    for (size_t i = 0; i < count + (word == SHAPE_RIVER && count == 1); i++)
        json_push(&points, json_pack("[ff]", (bytes[HEAD + 2 * i] - 8) * extent / 240,
                                     (bytes[HEAD + 2 * i + 1] - 8) * extent / 240));
    json_t *shape = json_pack("{ss so sf sb}", "kind", param_word(kind, word), "points", points,
                              "radius", (0.01 + bytes[1] * bytes[1] / 2e5) * extent, "fill",
                              bytes[0] & 64 && count > 2 && word != SHAPE_RIVER);
    if (bytes[2] && (word < SHAPE_LAND || word == SHAPE_LAKE || word == SHAPE_FLAT))
        json_put(&shape, "height", json_real(bytes[2] * bytes[2] / 30.0));
    return shape;
}

static void check_root(const struct world *world) {
    static struct scratch scratch;
    struct memos memos = {memo_store_create(0)};
    if (!scratch.base && !scratch_init(&scratch))
        abort();
    struct landform landform = world->algorithm->landform(world);
    struct pyramid pyramid = {&landform, &(struct workspace){&scratch, &memos}};
    struct cells sheet = landform.easel.sheet;
    struct level root;
    if (!pyramid_level(&pyramid, 0, cells_grown(sheet, 1), DETAIL_PARENT, &root))
        abort();
    for (int64_t y = 0; y < sheet.height; y++) {
        for (int64_t x = 0; x < sheet.width; x++) {
            ptrdiff_t cell = cells_index(root.cells, x, y);
            int way = level_ways(&root)[cell];
            bool is_land = root.arrays[SHORE][cell] > 0;
            assert(way >= 0 && is_land == (root.arrays[HEIGHT][cell] > 0));
            assert(way != WAY_NONE || !is_land || root.arrays[LAKE][cell] <= 0);
            assert(root.arrays[HEIGHT][level_beside(&root, cell, way)] <=
                   root.arrays[HEIGHT][cell]);
        }
    }
    scratch_reset(&scratch);
    memo_store_destroy(memos.store);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const algorithms[] = {"region", "island", "continents"};
    double extent = 65536;
    json_t *guide = json_array();
    for (size_t at = 1; at + SHAPE_BYTES <= MIN(size, 400); at += SHAPE_BYTES)
        json_push(&guide, shape_of(data + at, extent));
    json_t *values = json_pack("{ss sf so}", "algorithm", algorithms[size ? data[0] % 3 : 0],
                               "extent", extent, "guide", guide);
    struct args args = {0};
    struct world world = {0};
    struct error error = {0};
    if (args_add_object(&args, values, &error) && world_read(&world, &args, &error))
        check_root(&world);
    else
        check_refusal(&error);
    world_clear(&world);
    args_clear(&args);
    json_decref(values);
    return 0;
}
