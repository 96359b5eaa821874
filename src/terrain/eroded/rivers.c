#include "terrain/eroded/rivers.h"

#include <assert.h>

static struct bend bend_of(const struct level *level, int32_t at) {
    int width = level->cells.width;
    int64_t x = level->cells.x + at % width, y = level->cells.y + at / width;
    struct bend bend = {.area = level->arrays[AREA][at]};
    for (int n = 0; n <= BEND_STEPS; n++) {
        bend.nodes[n] = (struct spot){(double)x + level->arrays[NODE_X][at],
                                      (double)y + level->arrays[NODE_Y][at]};
        if (n == 1)
            bend.next_area = level->arrays[AREA][at];
        int way = level_ways(level)[at];
        assert(way >= 0 && way <= WAY_NONE);
        x += way_x[way];
        y += way_y[way];
        at += way_y[way] * width + way_x[way];
    }
    return bend;
}

struct bends rivers_find(const struct level *level, struct cells cells, double least, double most,
                         struct scratch *scratch) {
    assert(level_holds(level, cells_grown(cells, BEND_STEPS)));
    const float *areas = level->arrays[AREA];
    int32_t *found = SCRATCH_ARRAY(scratch, int32_t, cells_count(cells));
    size_t count = 0;
    for (int64_t y = cells.y; y < cells.y + cells.height; y++) {
        int32_t first = (int32_t)cells_index(level->cells, cells.x, y);
        for (int32_t at = first; at < first + cells.width; at++)
            if (areas[at] >= least && areas[at] < most)
                found[count++] = at;
    }
    struct bend *bends = SCRATCH_ARRAY(scratch, struct bend, count);
    for (size_t i = 0; i < count; i++)
        bends[i] = bend_of(level, found[i]);
    return (struct bends){bends, count};
}
