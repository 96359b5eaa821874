#include "terrain/guide/chain.h"

static const struct {
    float sunk;  /* below the ground beside it, in the canvas's steep */
    float least; /* cells of catchment, for finer levels to keep its course */
    int growing; /* cells over which it reaches its width, from a spring */
} laying = {
    .sunk = 0.03F,
    .least = 12,
    .growing = 6,
};

bool chain_holds(const struct cell_chain *chain, int32_t cell) {
    size_t place = (size_t)chain->places[cell];
    return place < chain->count && chain->cells[place] == cell;
}

static int way_between(const struct level *level, int32_t cell, int32_t next) {
    int way = 0;
    while (way < WAY_NONE && level_around(level, cell, way) != next)
        way++;
    return way;
}

static float ground_beside(const struct canvas *canvas, int32_t cell) {
    const float *height = canvas->level->arrays[HEIGHT];
    float lowest = height[cell];
    for (int way = 0; way < WAY_NONE; way++) {
        int32_t next = level_around(canvas->level, cell, way);
        if (canvas_is_land(canvas, next))
            lowest = MIN(lowest, height[next]);
    }
    return MAX(lowest - laying.sunk * canvas->steep, lowest / 2 + 1e-6F);
}

/* The lake's body becomes the cell, unless another river leaves it already. */
static void leave_lake(const struct canvas *canvas, int32_t cell, int way) {
    const struct marks *marks = canvas->marks;
    int32_t body = marks->bodies[cell];
    if (marks->ways[body] != WAY_UNDECIDED)
        return;
    for (int32_t other = 0; other < canvas->count; other++)
        marks->bodies[other] = marks->bodies[other] == body ? cell : marks->bodies[other];
    marks->ways[cell] = (int8_t)way;
}

/* What lies between its first and its last cell in one lake is left to that lake. */
static size_t last_in_lake(const struct cell_chain *chain, size_t place) {
    const struct marks *marks = chain->canvas->marks;
    size_t last = chain->count - 1;
    while (marks->roles[chain->cells[last]] != ROLE_LAKE ||
           marks->bodies[chain->cells[last]] != marks->bodies[chain->cells[place]])
        last--;
    return last;
}

static void add_springs(const struct cell_chain *chain) {
    const struct marks *marks = chain->canvas->marks;
    bool has_lake = marks->roles[*chain->cells] == ROLE_LAKE;
    size_t count = has_lake ? 1 : MIN(chain->count - 1, (size_t)laying.growing);
    marks->springs[*chain->cells] += laying.least;
    for (size_t i = 0; i < count; i++)
        marks->springs[chain->cells[i]] +=
            chain->catchment * (float)(2 * i + 1) / (float)(count * count);
}

void chain_finish(struct cell_chain *chain) {
    const struct canvas *canvas = chain->canvas;
    struct marks *marks = canvas->marks;
    float level = INFINITY;
    for (size_t i = 0; i + 1 < chain->count; i++) {
        bool in_lake = marks->roles[chain->cells[i]] == ROLE_LAKE;
        if (in_lake && (i = last_in_lake(chain, i)) + 1 == chain->count)
            break;
        int32_t cell = chain->cells[i];
        int way = way_between(canvas->level, cell, chain->cells[i + 1]);
        if (in_lake) {
            level = marks->levels[cell];
            leave_lake(canvas, cell, way);
            continue;
        }
        marks->levels[cell] = level = MIN(level, ground_beside(canvas, cell));
        marks->roles[cell] = ROLE_RIVER;
        marks->ways[cell] = (int8_t)way;
    }
    if (chain->count > 1)
        add_springs(chain);
    chain->count = 0;
}

void chain_add(struct cell_chain *chain, int32_t cell) {
    const struct canvas *canvas = chain->canvas;
    enum role role = canvas->marks->roles[cell];
    bool is_end = !canvas_is_land(canvas, cell) || role == ROLE_RIVER;
    if (is_end && chain->count == 0)
        return;
    /* A loop is cut off, and so is a corner, since a step may be diagonal. */
    if (chain_holds(chain, cell))
        chain->count = (size_t)chain->places[cell];
    else if (chain->count > 1 &&
             way_between(canvas->level, chain->cells[chain->count - 2], cell) < WAY_NONE)
        chain->count--;
    chain->places[cell] = (int32_t)chain->count;
    chain->cells[chain->count++] = cell;
    if (is_end)
        chain_finish(chain);
}

float chain_level(const struct cell_chain *chain) {
    const struct marks *marks = chain->canvas->marks;
    float level = INFINITY;
    for (const int32_t *cell = chain->cells; cell < chain->cells + chain->count; cell++)
        level = marks->roles[*cell] == ROLE_LAKE ? marks->levels[*cell]
                                                 : MIN(level, ground_beside(chain->canvas, *cell));
    return level;
}
