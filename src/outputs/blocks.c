#include "outputs/blocks.h"

#include <assert.h>

static const struct {
    double seconds;      /* estimated, which is some three times what it takes */
    double tile_seconds; /* for what is no larger than a tile, and would lose more by a cut */
    size_t samples;
    double setups; /* its memos, over those of a single sample. Tile 0/0/0 has about 4. */
} most = {.seconds = 0.022, .tile_seconds = 0.04, .samples = 1 << 19, .setups = 5.1};

static bool is_short(const struct window *block, struct cost cost, double least_setup) {
    size_t samples = window_samples(block);
    return samples <= most.samples && cost.setup <= most.setups * least_setup &&
           cost.fill <= (samples <= TILE_SIZE * TILE_SIZE ? most.tile_seconds : most.seconds);
}

static int divided(int side, int parts) {
    return (side + parts - 1) / parts;
}

/* Finer cuts are tried in steps of about a quarter. */
static int more(int parts) {
    return parts + 1 + parts / 4;
}

/* Each time it cuts the side that adds less to the whole, so an apron is paid for as seldom as it
 * can be. */
struct blocks blocks_for(const struct window *window, struct cost whole, window_cost *cost,
                         const void *context) {
    struct window block = *window, sample = window_part(window, 0, 0, 1, 1);
    double least_setup = whole.setup > 0 ? cost(context, &sample).setup : 0;
    struct cost each = whole;
    for (int across = 1, down = 1;
         window_samples(&block) > 1 && !is_short(&block, each, least_setup);) {
        struct window narrower =
            window_part(window, 0, 0, divided(window->width, more(across)), block.height);
        struct window lower =
            window_part(window, 0, 0, block.width, divided(window->height, more(down)));
        struct cost narrow = cost(context, &narrower), low = cost(context, &lower);
        double narrow_waste = log(narrow.fill * more(across) / (each.fill * across)) /
                              log((double)more(across) / across);
        double low_waste =
            log(low.fill * more(down) / (each.fill * down)) / log((double)more(down) / down);
        /* Where the two are much alike, a square has the least edge. */
        bool cuts_width =
            fabs(narrow_waste - low_waste) > 0.25 && each.setup <= most.setups * least_setup
                ? narrow_waste < low_waste
                : block.width >= block.height;
        cuts_width = block.height == 1 || (block.width > 1 && cuts_width);
        across = cuts_width ? more(across) : across;
        down = cuts_width ? down : more(down);
        block = cuts_width ? narrower : lower;
        each = cuts_width ? narrow : low;
    }
    return (struct blocks){block.width, block.height, each};
}

size_t blocks_count(const struct blocks *blocks, int width, int height) {
    return (size_t)divided(width, blocks->width) * (size_t)divided(height, blocks->height);
}

struct block blocks_at(const struct blocks *blocks, int width, int height, size_t index) {
    size_t across = (size_t)divided(width, blocks->width);
    int column = (int)(index % across) * blocks->width,
        row = (int)(index / across) * blocks->height;
    assert(row < height);
    return (struct block){column, row, MIN(blocks->width, width - column),
                          MIN(blocks->height, height - row)};
}
