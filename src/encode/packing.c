#include "encode/packing.h"

#include <assert.h>
#include <string.h>

#include "base/util.h"
#include "encode/kernels.h"

static void pack_float32(const float *values, size_t count, struct interval range, bool big_endian,
                         void *out) {
    (void)range;
    assert(!big_endian);
    memcpy(out, values, count * sizeof *values);
}

static void pack_gray16(const float *values, size_t count, struct interval range, bool big_endian,
                        void *out) {
    SIMD(pack_16, values, count, range.min, range.max, big_endian, out);
}

static void pack_gray8(const float *values, size_t count, struct interval range, bool big_endian,
                       void *out) {
    (void)big_endian;
    SIMD(pack_8, values, count, range.min, range.max, out);
}

/* Mapzen's Terrarium. */
static void pack_terrarium(const float *values, size_t count, struct interval range,
                           bool big_endian, void *out) {
    (void)range, (void)big_endian;
    SIMD(pack_24, values, count, 32768, 256, out);
}

/* Mapbox's Terrain-RGB. */
static void pack_mapbox(const float *values, size_t count, struct interval range, bool big_endian,
                        void *out) {
    (void)range, (void)big_endian;
    SIMD(pack_24, values, count, 10000, 10, out);
}

static const struct packing packings[] = {
    {"float32", "The values themselves.", .sample = {1, 32}, .cost = 2, .pack = pack_float32},
    {"gray16", "16 bits: round(65535·(value − min)/(max − min)), clamped.", .is_encoding = true,
     .sample = {1, 16}, .levels = 1 << 16, .cost = 1, .pack = pack_gray16},
    {"terrarium", "RGB, where value = 256·R + G + B/256 − 32768.", .is_encoding = true,
     .for_web_maps = true, .sample = {3, 8}, .holds = {-32768, 32768}, .levels = 1 << 24, .cost = 6,
     .pack = pack_terrarium},
    {"mapbox", "RGB, where value = (65536·R + 256·G + B)/10 − 10000.", .is_encoding = true,
     .for_web_maps = true, .sample = {3, 8}, .holds = {-10000, 1667721.5}, .levels = 1 << 24,
     .cost = 6, .pack = pack_mapbox},
    {"gray8", "8 bits: round(255·(value − min)/(max − min)), clamped.", .is_encoding = true,
     .sample = {1, 8}, .levels = 1 << 8, .cost = 1, .pack = pack_gray8},
    {"rgba", "Up to four layers, each in a channel as gray8.", .is_encoding = true,
     .has_lanes = true, .sample = {4, 8}, .levels = 1 << 8, .cost = 2, .pack = pack_gray8},
};

const struct packing *packing_at(size_t index) {
    return index < COUNT(packings) ? &packings[index] : NULL;
}

const struct packing *packing_named(const char *name) {
    size_t index = 0;
    while (strcmp(packings[index].name, name) != 0) {
        index++;
        assert(index < COUNT(packings));
    }
    return &packings[index];
}

const char *packing_encoding_at(size_t index) {
    for (size_t i = 0; i < COUNT(packings); i++)
        if (packings[i].is_encoding && index-- == 0)
            return packings[i].name;
    return NULL;
}

double packing_step(const struct packing *packing, struct interval range) {
    range = packing->holds.max > packing->holds.min ? packing->holds : range;
    return packing->levels ? (range.max - range.min) / packing->levels : 0;
}
