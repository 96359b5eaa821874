/* A window cut into blocks that each make one step, a short one if that can be. Since a sample
 * depends on its position alone, the cut changes no result. Plain values. */
#pragma once

#include "terrain/algorithm.h"

/* The size of all but those at the eastern and southern edges. */
struct blocks {
    int width, height;
    bool are_long; /* since shorter ones would be mostly apron */
};

struct block {
    int column, row, width, height;
};

typedef struct cost window_cost(const void *context, const struct window *window);

/* `whole` is the window's own cost. */
struct blocks blocks_for(const struct window *window, struct cost whole, window_cost *cost,
                         const void *context);

/* Of an area of this size, row by row. */
size_t blocks_count(const struct blocks *blocks, int width, int height);
struct block blocks_at(const struct blocks *blocks, int width, int height, size_t index);

static inline struct window block_window(const struct window *whole, struct block block) {
    return window_part(whole, block.column, block.row, block.width, block.height);
}
