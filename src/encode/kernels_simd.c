#include "encode/kernels.h"

#include <stdlib.h>

#include "base/util.h"

/* In doubles, so that the result is the formula's and not one off it. */
SIMD_INLINE int32_t quantise(float value, double offset, double factor, double top) {
    double level = ((double)value + offset) * factor + 0.5;
    level = MAX(level, 0.0);
    return (int32_t)MIN(level, top);
}

void SIMD_DEFINE(pack_16)(const float *restrict values, size_t count, double min, double max,
                          bool big_endian, uint16_t *restrict out) {
    double factor = max > min ? 65535 / (max - min) : 0;
    for (size_t i = 0; i < count; i++)
        out[i] = (uint16_t)quantise(values[i], -min, factor, 65535);
    if (big_endian)
        for (size_t i = 0; i < count; i++)
            out[i] = (uint16_t)(out[i] << 8 | out[i] >> 8);
}

void SIMD_DEFINE(pack_8)(const float *restrict values, size_t count, double min, double max,
                         unsigned char *restrict out) {
    double factor = max > min ? 255 / (max - min) : 0;
    for (size_t i = 0; i < count; i++)
        out[i] = (unsigned char)quantise(values[i], -min, factor, 255);
}

void SIMD_DEFINE(pack_24)(const float *restrict values, size_t count, double offset,
                          double per_metre, unsigned char *restrict out) {
    for (size_t i = 0; i < count; i++) {
        int32_t level = quantise(values[i], offset, per_metre, 0xffffff);
        out[3 * i] = (unsigned char)(level >> 16);
        out[3 * i + 1] = (unsigned char)(level >> 8);
        out[3 * i + 2] = (unsigned char)level;
    }
}

SIMD_INLINE int16_t distance(int16_t difference) {
    return (int16_t)abs(difference);
}

SIMD_INLINE void paeth(const unsigned char *restrict row, const unsigned char *restrict above,
                       size_t count, ptrdiff_t step, unsigned char *restrict out) {
    for (ptrdiff_t i = 0; i < (ptrdiff_t)count; i++) {
        int16_t left = row[i - step], up = above[i], corner = above[i - step];
        int16_t down = (int16_t)(left - corner), across = (int16_t)(up - corner);
        int16_t to_left = distance(across), to_up = distance(down);
        int16_t to_corner = distance((int16_t)(down + across));
        int16_t guess = (int16_t)(to_up <= to_corner ? up : corner);
        guess = (int16_t)(to_left <= MIN(to_up, to_corner) ? left : guess);
        out[i] = (unsigned char)(row[i] - guess);
    }
}

/* The last run overlaps the one before, since a row's odd end would cost more than all the rest. */
void SIMD_DEFINE(pack_paeth)(const unsigned char *row, const unsigned char *above, size_t size,
                             size_t step, unsigned char *out) {
    enum { RUN = 64 };
    for (size_t i = 0; i < step; i++)
        out[i] = (unsigned char)(row[i] - above[i]);
    if (size < step + RUN) {
        paeth(row + step, above + step, size - step, (ptrdiff_t)step, out + step);
        return;
    }
    for (size_t next = step; next < size; next += RUN) {
        size_t first = MIN(next, size - RUN);
        paeth(row + first, above + first, RUN, (ptrdiff_t)step, out + first);
    }
}
