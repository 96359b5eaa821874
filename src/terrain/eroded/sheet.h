/* A level's arrays as 3×3 passes see them, and the passes that follow water downhill. Its loops
 * are meant for *_simd.c files. A sheet is a plain value.
 *
 * Each pass treats an array as one long row, so the cells at its sides take in rubbish from the far
 * side. That is part of the halo, which `spoilt` counts.
 */
#pragma once

#include <string.h>

#include "base/util.h"
#include "terrain/eroded/level.h"

struct sheet {
    ptrdiff_t width, count;
    int spoilt; /* rings at the edge that are no longer right */
};

struct span {
    ptrdiff_t first, end;
};

static inline struct sheet sheet_of(struct cells cells) {
    return (struct sheet){cells.width, (ptrdiff_t)cells_count(cells)};
}

enum { CELLS_TO_A_LINE = 16 }; /* of the cache */

/* The cells that the next pass is to write. They start a little early, in the halo, so that no
 * vector is stored across two lines. */
static inline struct span next_pass(struct sheet *sheet) {
    sheet->spoilt++;
    ptrdiff_t margin = sheet->spoilt * (sheet->width + 1);
    return (struct span){MAX(margin - margin % CELLS_TO_A_LINE, sheet->width + 1),
                         sheet->count - margin};
}

static inline struct span current(const struct sheet *sheet) {
    ptrdiff_t margin = sheet->spoilt * (sheet->width + 1);
    return (struct span){margin, sheet->count - margin};
}

/* Whether a cell is inside the rings that are spoilt. */
static inline bool sheet_holds(const struct sheet *sheet, ptrdiff_t at) {
    ptrdiff_t edge = MAX(sheet->spoilt, 1), x = at % sheet->width;
    return x >= edge && x < sheet->width - edge && at >= edge * sheet->width &&
           at < sheet->count - edge * sheet->width;
}

/* Lists the cells whose value is at least `least`, which should be few, and returns how many. */
static inline size_t sheet_find(struct span span, const float *restrict values, float least,
                                int32_t *restrict found) {
    size_t count = 0;
    for (ptrdiff_t first = span.first; first < span.end; first += CELLS_TO_A_LINE) {
        ptrdiff_t end = MIN(first + CELLS_TO_A_LINE, span.end);
        int any = end < first + CELLS_TO_A_LINE;
        if (!any) {
#pragma GCC unroll 1
            for (int i = 0; i < CELLS_TO_A_LINE; i++)
                any |= values[first + i] >= least;
        }
        for (ptrdiff_t i = first; any && i < end; i++) {
            found[count] = (int32_t)i;
            count += values[i] >= least;
        }
    }
    return count;
}

/* The value of the neighbour along a way, or with no way the cell's own. */
SIMD_INLINE float downstream_of(const float *at, int32_t chosen, ptrdiff_t width) {
    uint32_t next, bits;
    float value;
    memcpy(&next, at, sizeof next);
    next &= -(uint32_t)((uint32_t)chosen >= WAY_NONE);
#define PICK(way, offset, nearness)                                                                \
    memcpy(&bits, at + (offset), sizeof bits);                                                     \
    next |= bits & -(uint32_t)(chosen == (way));
    EACH_WAY(PICK)
    memcpy(&value, &next, sizeof value);
    return value;
}

/* The steepest way down for each cell that is not pinned. A slope is a positive float, whose bits
 * sort as it does, so the way can ride in its lowest three. */
SIMD_INLINE void route(struct sheet *sheet, const float *restrict height,
                       const int32_t *restrict pinned, const float *restrict pull,
                       int32_t *restrict ways) {
    struct span span = next_pass(sheet);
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

/* The way that a client would trace from each sample, in the scratch. Level ground has none. */
static inline const int32_t *steepest_ways(struct sheet *sheet, const float *restrict height,
                                           struct scratch *scratch) {
    int32_t *restrict ways = SCRATCH_ARRAY(scratch, int32_t, sheet->count);
    int32_t *open = SCRATCH_ARRAY(scratch, int32_t, sheet->count);
    route(sheet, height, memset(open, WAY_UNDECIDED, sizeof *open * (size_t)sheet->count), NULL,
          ways);
    struct span span = current(sheet);
    for (ptrdiff_t i = span.first; i < span.end; i++)
        ways[i] = downstream_of(&height[i], ways[i], sheet->width) < height[i] ? ways[i] : WAY_NONE;
    return ways;
}

/* Adds one more step upstream to each cell's catchment, up to `most`. */
static inline void gather(struct sheet *sheet, const uint8_t *restrict ways,
                          const uint8_t *restrict areas, uint8_t most, uint8_t *restrict gathered) {
    struct span span = next_pass(sheet);
    ptrdiff_t width = sheet->width;
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        uint8_t sum = 1;
#define TAKE(way, offset, nearness)                                                                \
    sum += areas[i + (offset)] & (uint8_t) - (ways[i + (offset)] == ((way) ^ 4));
        EACH_WAY(TAKE)
        gathered[i] = MIN(sum, most);
    }
}

/* Bytes go four times as fast as floats, and hold the sum of eight areas up to this. */
enum { ACCUMULATED_MAX = 31 };

/* The hillsides' catchments, counted so many steps upstream, in the scratch. No river runs onto a
 * hillside, so their own areas do not come into it. Capped at one more than the steps, a catchment
 * cannot shrink downstream whatever lies farther up. */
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
