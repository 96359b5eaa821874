#include "encode/pmtiles.h"

#include <string.h>

#include "base/util.h"
#include "encode/gzip.h"

enum { LEAST_LEAF = 4096, VARINT_MAX = 10 };

static uint64_t first_id(int zoom) {
    return (((uint64_t)1 << 2 * zoom) - 1) / 3;
}

/* Turns a place within a square as the curve turns in one of its quarters. */
static void turn(uint64_t side, uint64_t east, uint64_t south, uint64_t *x, uint64_t *y) {
    uint64_t across = *x, down = *y, mirror = east ? side - 1 : 0;
    if (!south) {
        *x = down ^ mirror;
        *y = across ^ mirror;
    }
}

uint64_t pmtiles_id(int zoom, uint64_t x, uint64_t y) {
    uint64_t id = first_id(zoom);
    for (uint64_t side = (uint64_t)1 << zoom >> 1; side > 0; side /= 2) {
        uint64_t east = (x & side) != 0, south = (y & side) != 0;
        id += side * side * (3 * east ^ south);
        turn(side, east, south, &x, &y);
    }
    return id;
}

void pmtiles_place(uint64_t id, int64_t *zoom, int64_t *x, int64_t *y) {
    int level = 0;
    while (level < 30 && first_id(level + 1) <= id)
        level++;
    uint64_t rest = id - first_id(level), column = 0, row = 0;
    for (uint64_t side = 1; side < (uint64_t)1 << level; side *= 2, rest /= 4) {
        uint64_t east = rest / 2 & 1, south = (rest ^ east) & 1;
        turn(side, east, south, &column, &row);
        column += side * east;
        row += side * south;
    }
    *zoom = level;
    *x = (int64_t)column;
    *y = (int64_t)row;
}

uint8_t pmtiles_type(const char *extension) {
    static const char *const types[] = {"", "mvt", "png", "jpg", "webp"};
    uint8_t type = COUNT(types) - 1;
    while (type > 0 && strcmp(types[type], extension) != 0)
        type--;
    return type;
}

static unsigned char *put_varint(unsigned char *at, uint64_t number) {
    for (; number >= 0x80; number >>= 7)
        *at++ = (unsigned char)(number | 0x80);
    *at = (unsigned char)number;
    return at + 1;
}

/* A directory is a count, and then a column for each member of its entries. */
static bool add_directory(const struct pmtiles_entry *entries, size_t count, struct blob **out) {
    struct blob *plain = NULL;
    unsigned char *at = blob_extend(&plain, VARINT_MAX * (4 * count + 1));
    if (!at)
        return false;
    at = put_varint(at, count);
    for (size_t i = 0; i < count; i++)
        at = put_varint(at, entries[i].id - (i ? entries[i - 1].id : 0));
    for (size_t i = 0; i < count; i++)
        at = put_varint(at, entries[i].run);
    for (size_t i = 0; i < count; i++)
        at = put_varint(at, entries[i].size);
    for (size_t i = 0; i < count; i++) {
        bool follows = i > 0 && entries[i].offset == entries[i - 1].offset + entries[i - 1].size;
        at = put_varint(at, follows ? 0 : entries[i].offset + 1);
    }
    bool added = gzip_pack(plain->bytes, (size_t)(at - plain->bytes), out);
    blob_release(plain);
    return added;
}

static bool index_leaves(const struct pmtiles_entry *entries, size_t count, size_t leaf,
                         struct blob **root, struct blob **leaves) {
    struct blob *pointers = NULL;
    bool sound = true;
    for (size_t first = 0; sound && first < count; first += leaf) {
        struct pmtiles_entry pointer = {entries[first].id, slice_of(*leaves).size};
        sound = add_directory(entries + first, MIN(leaf, count - first), leaves);
        pointer.size = (uint32_t)(slice_of(*leaves).size - pointer.offset);
        sound = sound && blob_append(&pointers, &pointer, sizeof pointer);
    }
    sound = sound && pointers &&
            add_directory((const void *)pointers->bytes, pointers->size / sizeof *entries, root);
    blob_release(pointers);
    return sound;
}

bool pmtiles_index(const struct pmtiles_entry *entries, size_t count, struct blob **root,
                   struct blob **leaves) {
    for (size_t leaf = LEAST_LEAF;; leaf *= 2) {
        if (!(count <= leaf && leaf == LEAST_LEAF
                  ? add_directory(entries, count, root)
                  : index_leaves(entries, count, leaf, root, leaves)))
            return false;
        if ((*root)->size <= PMTILES_FRONT - sizeof(struct pmtiles_header))
            return true;
        (*root)->size = 0;
        if (*leaves)
            (*leaves)->size = 0;
    }
}

struct reading {
    const unsigned char *at, *end;
    bool overran;
};

static uint64_t take_varint(struct reading *reading) {
    uint64_t number = 0;
    for (int shift = 0; shift < 64 && reading->at < reading->end; shift += 7) {
        number |= (uint64_t)(*reading->at & 0x7f) << shift;
        if (*reading->at++ < 0x80)
            return number;
    }
    reading->overran = true;
    return 0;
}

struct blob *pmtiles_entries(const struct blob *directory) {
    struct reading reading = {directory->bytes, directory->bytes + directory->size};
    struct blob *list = NULL;
    size_t count = take_varint(&reading);
    struct pmtiles_entry *entries =
        count <= directory->size ? blob_extend(&list, count * sizeof *entries) : NULL;
    if (!entries)
        return NULL;
    for (size_t i = 0; i < count; i++)
        entries[i].id = take_varint(&reading) + (i ? entries[i - 1].id : 0);
    for (size_t i = 0; i < count; i++)
        entries[i].run = (uint32_t)take_varint(&reading);
    for (size_t i = 0; i < count; i++)
        entries[i].size = (uint32_t)take_varint(&reading);
    for (size_t i = 0; i < count; i++) {
        uint64_t offset = take_varint(&reading);
        entries[i].offset =
            offset == 0 && i > 0 ? entries[i - 1].offset + entries[i - 1].size : offset - 1;
    }
    if (!reading.overran)
        return list;
    blob_release(list);
    return NULL;
}
