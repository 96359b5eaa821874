/* A packing: how a layer's values become a file's samples, whatever holds them. Adding one is an
 * entry in packing.c. Entries are constant, and their functions stateless. */
#pragma once

#include <stdbool.h>

#include "base/samples.h"
#include "encode/layout.h"

struct packing {
    const char *name, *description;
    struct sample_type sample;
    bool is_encoding;      /* `encoding` may choose it, in a format that has a choice */
    bool for_web_maps;     /* MapLibre and its like read it as terrain */
    bool has_lanes;        /* each channel is a layer, which is what pack() writes */
    int levels;            /* that it has over `holds`, or over the range; 0 for floats */
    struct interval holds; /* the values that it can hold, where those are limited; else both 0 */
    double cost;           /* estimated nanoseconds for a sample */
    void (*pack)(const float *values, size_t count, struct interval range, bool big_endian,
                 void *out);
};

/* NULL past the last. */
const struct packing *packing_at(size_t index);

/* It must be there. */
const struct packing *packing_named(const char *name);

/* The names of the encodings. NULL past the last. */
const char *packing_encoding_at(size_t index);

/* From one value that it can hold to the next. 0 for floats. */
double packing_step(const struct packing *packing, struct interval range);
