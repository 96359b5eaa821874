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

/* All the bits that KIND has in some cells, and a bit for each landscape there. */
struct kinds {
    int32_t bits;
    unsigned landscapes;
};

static inline struct kinds kinds_within(const struct level *level, struct cells cells) {
    int32_t any = 0;
    unsigned landscapes = 0;
    for (int j = 0; j < cells.height; j++) {
        const int32_t *row = level_kinds(level) + cells_index(level->cells, cells.x, cells.y + j);
        for (int i = 0; i < cells.width; i++) {
            any |= row[i];
            landscapes |= 1U << (row[i] & KIND_LANDSCAPE);
        }
    }
    return (struct kinds){any, landscapes};
}

static inline bool level_has_sand(const struct level *level, struct cells cells) {
    int any = 0;
    for (int j = 0; j < cells.height; j++) {
        const float *row = level->arrays[SAND] + cells_index(level->cells, cells.x, cells.y + j);
        for (int i = 0; i < cells.width; i++)
            any |= row[i] > 0;
    }
    return any;
}

/* Writes and returns how much some heights rise from cell to cell, up their steepest line. */
static inline const float *sheet_rises(struct sheet *sheet, const float *restrict height,
                                       float *restrict rises) {
    struct span span = next_pass(sheet);
    ptrdiff_t width = sheet->width;
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float east = height[i + 1] - height[i - 1], south = height[i + width] - height[i - width];
        rises[i] = sqrtf(east * east + south * south) / 2;
    }
    return rises;
}

/* How far a cell is above its neighbours in all, and how much it differs from them. */
struct prominence {
    float above, apart;
};

SIMD_INLINE struct prominence prominence_of(const float *at, ptrdiff_t width) {
    struct prominence sum = {0, TINY};
#define COMPARE(way, offset, nearness)                                                             \
    sum.above += *at - at[offset];                                                                 \
    sum.apart += fabsf(*at - at[offset]);
    EACH_WAY(COMPARE)
    return sum;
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

/* Raises each cell towards its aim, but not as far as any cell that drains into it. */
static inline void sheet_lift(struct sheet *sheet, float least_rise, const int32_t *restrict ways,
                              const float *restrict aims, const float *restrict height,
                              float *restrict lifted) {
    struct span span = next_pass(sheet);
    ptrdiff_t width = sheet->width;
    float below = 1 - least_rise;
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float most = INFINITY, there;
#define INFLOW(way, offset, nearness)                                                              \
    there = height[i + (offset)];                                                                  \
    most = MIN(most, ways[i + (offset)] == ((way) ^ 4) ? there : INFINITY);
        EACH_WAY(INFLOW)
        lifted[i] = MAX(height[i], MIN(aims[i], most * below));
    }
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
static inline void gather(struct sheet *sheet, const uint8_t *restrict ways, const uint8_t *own,
                          const uint8_t *areas, uint8_t most, uint8_t *restrict gathered) {
    struct span span = next_pass(sheet);
    ptrdiff_t width = sheet->width;
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        uint8_t sum = own[i];
#define TAKE(way, offset, nearness)                                                                \
    sum += areas[i + (offset)] & (uint8_t) - (ways[i + (offset)] == ((way) ^ 4));
        EACH_WAY(TAKE)
        gathered[i] = MIN(sum, most);
    }
}

/* Bytes go four times as fast as floats, and hold the sum of eight areas up to this. */
enum { ACCUMULATED_MAX = 31 };

/* The hillsides' catchments, counted so many steps upstream, in the scratch. Capped at one more
 * than the steps, a catchment cannot shrink downstream whatever lies farther up. What a river runs
 * onto is a river too. */
static inline const uint8_t *accumulate(struct sheet *sheet, const struct level *level, int steps,
                                        struct scratch *scratch) {
    const int32_t *restrict ways = level_ways(level);
    const float *restrict inherited = level->arrays[AREA];
    uint8_t *restrict narrow_ways = scratch_take(scratch, (size_t)sheet->count);
    uint8_t *restrict own = scratch_take(scratch, (size_t)sheet->count);
    uint8_t *areas[] = {scratch_take(scratch, (size_t)sheet->count),
                        scratch_take(scratch, (size_t)sheet->count)};
    struct span span = current(sheet);
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        narrow_ways[i] = (uint8_t)ways[i];
        own[i] = inherited[i] > 0 ? (uint8_t)RIVER_AREA : 1;
    }
    for (int step = 0; step < steps; step++)
        gather(sheet, narrow_ways, own, step ? areas[step % 2] : own, (uint8_t)(steps + 1),
               areas[(step + 1) % 2]);
    return areas[steps % 2];
}
