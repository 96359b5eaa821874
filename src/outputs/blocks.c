#include "outputs/blocks.h"

#include <assert.h>

/* Seconds are estimated, which is some three times what they take. */
static const struct {
    double seconds;
    double tile_seconds;  /* for what is no larger than a tile, and would lose more by a cut */
    double short_seconds; /* for what cannot be cut any further */
    size_t samples;
    double setups; /* its memos, over those of a single sample. Tile 0/0/0 has about 4. */
    double waste;  /* the blocks' cost, over the window's in one piece */
} most = {.seconds = 0.022,
          .tile_seconds = 0.06,
          .short_seconds = 0.045,
          .samples = 1 << 19,
          .setups = 5.1,
          .waste = 2};

static bool must_be_cut(const struct window *block, struct cost cost, double least_setup) {
    return window_samples(block) > most.samples || cost.setup > most.setups * least_setup;
}

static bool is_slow(const struct window *block, struct cost cost) {
    return cost.fill >
           (window_samples(block) <= TILE_SIZE * TILE_SIZE ? most.tile_seconds : most.seconds);
}

static int divided(int side, int parts) {
    return (side + parts - 1) / parts;
}

/* Finer cuts are tried in steps of about a quarter. */
static int more(int parts) {
    return parts + 1 + parts / 4;
}

struct cutting {
    int across, down;
    struct window block;
    struct cost cost;
};

static struct cutting cut_into(const struct window *window, int across, int down, window_cost *cost,
                               const void *context) {
    struct window block =
        window_part(window, 0, 0, divided(window->width, across), divided(window->height, down));
    return (struct cutting){across, down, block, cost(context, &block)};
}

static double total_of(const struct cutting *cutting) {
    return cutting->cost.fill * cutting->across * cutting->down;
}

/* From 0 if a finer cut adds nothing to the total, to 1 if its blocks cost as much as before. */
static double waste_of(const struct cutting *finer, const struct cutting *now) {
    return log(total_of(finer) / total_of(now)) /
           log((double)finer->across * finer->down / ((double)now->across * now->down));
}

/* It cuts the side that adds less to the whole, so an apron is paid for as seldom as it can be.
 * Where the two are much alike, a square has the least edge. */
static struct cutting cut_finer(const struct window *window, const struct cutting *now,
                                bool for_memos, window_cost *cost, const void *context) {
    struct cutting narrower = cut_into(window, more(now->across), now->down, cost, context),
                   lower = cut_into(window, now->across, more(now->down), cost, context);
    double difference = waste_of(&narrower, now) - waste_of(&lower, now);
    bool cuts_width = fabs(difference) > 0.25 && !for_memos ? difference < 0
                                                            : now->block.width >= now->block.height;
    return now->block.height == 1 || (now->block.width > 1 && cuts_width) ? narrower : lower;
}

struct blocks blocks_for(const struct window *window, struct cost whole, window_cost *cost,
                         const void *context) {
    struct window sample = window_part(window, 0, 0, 1, 1);
    double least_setup = whole.setup > 0 ? cost(context, &sample).setup : 0;
    struct cutting now = {1, 1, *window, whole};
    while (window_samples(&now.block) > 1) {
        bool must = must_be_cut(&now.block, now.cost, least_setup);
        if (!must && !is_slow(&now.block, now.cost))
            break;
        struct cutting finer =
            cut_finer(window, &now, now.cost.setup > most.setups * least_setup, cost, context);
        if (!must && total_of(&finer) > most.waste * whole.fill)
            break;
        now = finer;
    }
    return (struct blocks){now.block.width, now.block.height,
                           now.cost.fill > most.short_seconds && is_slow(&now.block, now.cost)};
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
