#include "terrain/guide/detour.h"

#include "terrain/eroded/heap.h"

static const struct {
    double berth,
        opening;      /* cells to keep from the chain, and near its end the share of the way gone */
    float toll, luck; /* of a step over level ground, in the canvas's steep, and how much noise
                         varies any */
    int tries;        /* cells to search */
} seeking = {
    .berth = 12,
    .opening = 0.7,
    .toll = 0.02F,
    .luck = 0.3F,
    .tries = 20000,
};

struct search {
    const struct cell_chain *chain;
    int32_t goal; /* or NOBODY for any lower ground */
    float level;
    int8_t *back; /* the way to each cell that has been reached */
};

static struct spot spot_of(const struct search *search, int32_t cell) {
    int width = search->chain->canvas->level->cells.width, row = cell / width;
    return (struct spot){cell % width, row};
}

/* Whether a cell is far enough from the chain for water there not to run back beside it. */
static bool gives_berth(const struct search *search, int32_t cell) {
    const struct cell_chain *chain = search->chain;
    struct spot spot = spot_of(search, cell);
    double wanted = MIN(seeking.berth,
                        seeking.opening * spot_distance(spot, spot_of(search, chain_last(chain))));
    for (size_t i = 0; i < chain->count; i += 3)
        if (spot_distance(spot, spot_of(search, chain->cells[i])) < wanted)
            return false;
    return true;
}

static bool is_open(const struct search *search, int32_t cell) {
    const struct canvas *canvas = search->chain->canvas;
    bool is_higher_lake =
        canvas->marks->roles[cell] == ROLE_LAKE && canvas->marks->levels[cell] > search->level;
    return cell == search->goal ||
           (!chain_holds(search->chain, cell) && canvas->holds[cell] == HOLD_NONE &&
            !is_higher_lake &&
            (search->goal == NOBODY ? gives_berth(search, cell) : canvas_is_land(canvas, cell)));
}

static float toll_of(const struct search *search, int32_t cell) {
    const struct canvas *canvas = search->chain->canvas;
    float digging =
        search->goal == NOBODY ? MAX(canvas->level->arrays[HEIGHT][cell] - search->level, 0.0F) : 0;
    return (digging + seeking.toll * canvas->steep) *
           (1 + seeking.luck * CLAMP(canvas->noises[1][cell], -2.0F, 2.0F));
}

static bool has_arrived(const struct search *search, int32_t cell) {
    return search->goal == NOBODY
               ? search->chain->canvas->level->arrays[HEIGHT][cell] < search->level
               : cell == search->goal;
}

/* Returns the cell that it got to. */
static int32_t seek(const struct search *search) {
    const struct canvas *canvas = search->chain->canvas;
    struct heap heap = {SCRATCH_ARRAY(canvas->scratch, struct waiting, canvas->count + 1)};
    struct waiting at = {0, chain_last(search->chain)};
    search->back[at.cell] = WAY_NONE;
    for (int tries = 0; tries < seeking.tries && !has_arrived(search, at.cell); tries++) {
        for (int way = 0; way < WAY_NONE; way++) {
            int32_t cell = level_around(canvas->level, at.cell, way);
            if (search->back[cell] != WAY_UNDECIDED || !is_open(search, cell))
                continue;
            search->back[cell] = (int8_t)(way ^ 4);
            heap_push(&heap,
                      (struct waiting){at.height + toll_of(search, cell) * (way % 2 ? DIAGONAL : 1),
                                       cell});
        }
        if (heap.count == 0)
            break;
        at = heap_pop(&heap);
    }
    return at.cell;
}

static bool follow(struct cell_chain *chain, int32_t goal) {
    const struct canvas *canvas = chain->canvas;
    size_t mark = canvas->scratch->used, count = (size_t)canvas->count, steps = 0;
    struct search search = {chain, goal, chain_level(chain),
                            memset(scratch_take(canvas->scratch, count), WAY_UNDECIDED, count)};
    int32_t *way = SCRATCH_ARRAY(canvas->scratch, int32_t, count), cell = seek(&search);
    bool is_good = goal == NOBODY || cell == goal;
    for (; is_good && search.back[cell] != WAY_NONE;
         cell = level_around(canvas->level, cell, search.back[cell]))
        way[steps++] = cell;
    while (steps > 0 && chain->count > 0)
        chain_add(chain, way[--steps]);
    scratch_rewind(canvas->scratch, mark);
    return is_good;
}

void detour_onward(struct cell_chain *chain) {
    if (chain->count > 1 && chain->canvas->marks->roles[chain_last(chain)] != ROLE_LAKE)
        follow(chain, NOBODY);
    chain_finish(chain);
}

void detour_to(struct cell_chain *chain, int32_t goal) {
    if (chain->count > 0 && !follow(chain, goal))
        detour_onward(chain);
}
