/* A level's arrays as 3×3 steps see them, and the steps that follow water downhill. For the
 * *_simd.c files in this folder only. A sheet borrows its arrays.
 *
 * Each step treats an array as one long row, so the cells at its sides take in rubbish from the far
 * side. That is part of the halo, which `spoilt` counts.
 */
#pragma once

#include <string.h>

#include "base/util.h"
#include "terrain/eroded/level.h"

struct sheet {
    ptrdiff_t width, count;
    int spoilt; /* rings at the edge that are no longer right */
    const uint32_t *dice;
    const int32_t *pinned_ways;
    float *height, *spare;
    float *levees; /* the least height of each cell that lies beside a river */
};

struct span {
    ptrdiff_t first, end;
};

/* The cells that the next step is to write. */
static inline struct span next_step(struct sheet *sheet) {
    sheet->spoilt++;
    ptrdiff_t margin = sheet->spoilt * (sheet->width + 1);
    return (struct span){margin, sheet->count - margin};
}

static inline struct span current(const struct sheet *sheet) {
    ptrdiff_t margin = sheet->spoilt * (sheet->width + 1);
    return (struct span){margin, sheet->count - margin};
}

static inline void swap(float **a, float **b) {
    float *first = *a;
    *a = *b;
    *b = first;
}

/* The steepest way down for each cell that is not pinned. A slope is a positive float, whose bits
 * sort as it does, so the way can ride in its lowest three. */
SIMD_INLINE void route(struct sheet *sheet, const float *restrict pull, int32_t *restrict ways) {
    struct span span = next_step(sheet);
    const float *restrict height = sheet->height;
    const int32_t *restrict pinned = sheet->pinned_ways;
    ptrdiff_t width = sheet->width;
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        int32_t best = INT32_MIN, bits;
#define TRY(way, offset, nearness)                                                                 \
    memcpy(&bits,                                                                                  \
           &(float){(height[i] - height[i + (offset)]) * (nearness) *                              \
                    (pull ? pull[i + (offset)] : 1)},                                              \
           sizeof bits);                                                                           \
    best = MAX(best, (bits & ~7) | (way));
        EACH_WAY(TRY)
        ways[i] = pinned[i] == WAY_UNDECIDED ? best & 7 : pinned[i];
    }
}

/* Adds one more step upstream to each cell's catchment, up to `most`. */
static inline void gather(struct sheet *sheet, const uint8_t *restrict ways,
                          const uint8_t *restrict areas, uint8_t most, uint8_t *restrict gathered) {
    struct span span = next_step(sheet);
    ptrdiff_t width = sheet->width;
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        uint8_t sum = 1;
#define TAKE(way, offset, nearness)                                                                \
    sum += areas[i + (offset)] & (uint8_t) - (ways[i + (offset)] == ((way) ^ 4));
        EACH_WAY(TAKE)
        gathered[i] = MIN(sum, most);
    }
}

/* The hillsides' catchments, counted so many steps upstream, in the scratch. No river runs onto a
 * hillside, so their own areas do not come into it. Capped at one more than the steps, a catchment
 * cannot shrink downstream whatever lies farther up. Bytes go four times as fast as floats, and
 * hold the sum of eight that are at most 31. */
static inline const uint8_t *accumulate(struct sheet *sheet, const int32_t *restrict ways,
                                        int steps, uint8_t most, struct scratch *scratch) {
    uint8_t *restrict narrow_ways = scratch_take(scratch, (size_t)sheet->count);
    uint8_t *areas[] = {scratch_take(scratch, (size_t)sheet->count),
                        scratch_take(scratch, (size_t)sheet->count)};
    struct span span = current(sheet);
    for (ptrdiff_t i = span.first; i < span.end; i++)
        narrow_ways[i] = (uint8_t)ways[i];
    memset(areas[0], 1, (size_t)sheet->count);
    for (int step = 0; step < steps; step++)
        gather(sheet, narrow_ways, areas[step % 2], most, areas[(step + 1) % 2]);
    return areas[steps % 2];
}
