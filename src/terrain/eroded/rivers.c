#include "terrain/eroded/rivers.h"

#include <assert.h>

#include "terrain/eroded/sheet.h"

static struct bend bend_of(const struct level *level, int32_t at) {
    int width = level->cells.width;
    int64_t x = level->cells.x + at % width, y = level->cells.y + at / width;
    struct bend bend = {.discharge = level->arrays[DISCHARGE][at],
                        .height = level->arrays[HEIGHT][at],
                        .area = level->arrays[AREA][at],
                        .column = x,
                        .row = y,
                        .landscape = level_landscape(level, at)};
    for (int n = 0; n <= BEND_STEPS; n++) {
        bend.nodes[n] = (struct spot){(double)x + level->arrays[NODE_X][at],
                                      (double)y + level->arrays[NODE_Y][at]};
        if (n == 1)
            bend.next_discharge = level->arrays[DISCHARGE][at];
        int way = level_ways(level)[at];
        assert(way >= 0 && way <= WAY_NONE);
        x += way_x[way];
        y += way_y[way];
        at += way_y[way] * width + way_x[way];
    }
    return bend;
}

struct bends rivers_find(const struct level *level, struct cells cells, enum level_array array,
                         double least, double most, struct scratch *scratch) {
    assert(level_holds(level, cells_grown(cells, BEND_STEPS)));
    const float *amounts = level->arrays[array];
    int32_t *found = SCRATCH_ARRAY(scratch, int32_t, cells_count(cells) + 1);
    size_t count = 0;
    for (int64_t y = cells.y; y < cells.y + cells.height; y++) {
        int32_t first = (int32_t)cells_index(level->cells, cells.x, y);
        count += sheet_find((struct span){first, first + cells.width}, amounts, (float)least,
                            found + count);
    }
    struct bend *bends = SCRATCH_ARRAY(scratch, struct bend, count);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (amounts[found[i]] < (float)most)
            bends[kept++] = bend_of(level, found[i]);
    return (struct bends){bends, kept};
}
