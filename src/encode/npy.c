#include "encode/npy.h"

#include <stdio.h>

/* The data must start at a multiple of 64 bytes, and this holds any shape. */
enum { HEADER_SIZE = 128 };

bool npy_header(const struct layout *layout, struct blob **out) {
    static const unsigned char start[] = {0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, HEADER_SIZE - 10, 0};
    char dictionary[HEADER_SIZE], padded[HEADER_SIZE], layers[16] = "";
    if (layout->bands > 1)
        snprintf(layers, sizeof layers, "%d, ", layout->bands);
    snprintf(dictionary, sizeof dictionary,
             "{'descr': '<f4', 'fortran_order': False, 'shape': (%s%d, %d), }", layers,
             layout->height, layout->width);
    int size = HEADER_SIZE - (int)sizeof start;
    snprintf(padded, sizeof padded, "%-*.*s\n", size - 1, size - 1, dictionary);
    return blob_append(out, start, sizeof start) && blob_append(out, padded, (size_t)size);
}
