#include "terrain/eroded/carry.h"

#include <assert.h>

#include "terrain/eroded/sheet.h"

static const int32_t *steepest_ways(struct sheet *sheet, const struct level *level,
                                    struct scratch *scratch) {
    int32_t *ways = SCRATCH_ARRAY(scratch, int32_t, sheet->count);
    size_t mark = scratch->used;
    int32_t *open = SCRATCH_ARRAY(scratch, int32_t, sheet->count);
    for (ptrdiff_t i = 0; i < sheet->count; i++)
        open[i] = level->arrays[SHORE][i] > 0 ? WAY_UNDECIDED : WAY_NONE;
    route(sheet, level->arrays[HEIGHT], open, NULL, ways);
    scratch_rewind(scratch, mark);
    return ways;
}

static void carry(struct sheet *sheet, const int32_t *restrict ways, const float *restrict areas,
                  float *restrict carried) {
    struct span span = next_pass(sheet);
    ptrdiff_t width = sheet->width;
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float most = areas[i], there;
#define CARRY(way, offset, nearness)                                                               \
    there = areas[i + (offset)] * (float)(ways[i + (offset)] == ((way) ^ 4));                      \
    most = MAX(most, there);
        EACH_WAY(CARRY)
        carried[i] = ways[i] == WAY_NONE ? 0 : most;
    }
}

/* A river's own way is not always its steepest: where two meet, it may be into the smaller for a
 * step or two. People trace the steepest, so the flow is carried along that too. */
const float *SIMD_DEFINE(carry_flow)(const struct level *level, struct scratch *scratch) {
    struct sheet sheet = sheet_of(level->cells);
    const int32_t *ways = steepest_ways(&sheet, level, scratch);
    float *carried[] = {SCRATCH_ARRAY(scratch, float, sheet.count),
                        SCRATCH_ARRAY(scratch, float, sheet.count)};
    const float *flow = level->arrays[AREA];
    for (int pass = 0; pass < CARRY_PASSES; pass++) {
        carry(&sheet, ways, flow, carried[pass % 2]);
        flow = carried[pass % 2];
    }
    assert(sheet.spoilt <= CARRY_HALO);
    return flow;
}
