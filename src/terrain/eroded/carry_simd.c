/* Turns a level's catchments into the flow that users see. */
#include "terrain/eroded/sheet.h"

/* A river's own way is not always its steepest: where two meet, it may be into the smaller for a
 * step or two. People trace the steepest, so the flow is carried along that too. */
void SIMD_DEFINE(level_carry_flow)(struct level *level, struct scratch *scratch) {
    size_t count = cells_count(level->cells);
    int32_t *open = SCRATCH_ARRAY(scratch, int32_t, count), *restrict ways = level_ways(level);
    for (size_t i = 0; i < count; i++)
        open[i] = level->arrays[SHORE][i] > 0 ? WAY_UNDECIDED : WAY_NONE;
    struct sheet sheet = {level->cells.width, (ptrdiff_t)count, .pinned_ways = open,
                          .height = level->arrays[HEIGHT]};
    route(&sheet, NULL, ways);
    float *spare = SCRATCH_ARRAY(scratch, float, count);
    ptrdiff_t width = sheet.width;
    for (int step = 1; step < LEVEL_CARRY_HALO; step++) {
        struct span span = next_step(&sheet);
        const float *restrict areas = level->arrays[AREA];
        float *restrict carried = spare;
        for (ptrdiff_t i = span.first; i < span.end; i++) {
            float most = areas[i], there;
#define CARRY(way, offset, nearness)                                                               \
    there = areas[i + (offset)] * (float)(ways[i + (offset)] == ((way) ^ 4));                      \
    most = MAX(most, there);
            EACH_WAY(CARRY)
            carried[i] = ways[i] == WAY_NONE ? 0 : most;
        }
        swap(&level->arrays[AREA], &spare);
    }
}
