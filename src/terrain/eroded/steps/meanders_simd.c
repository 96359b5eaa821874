/* At the level whose cells are some five of a lowland river's widths across, its nodes swing to
 * either side in turn. That gives the wavelength of 10 to 14 widths which Leopold and Wolman found.
 * Finer levels swell the bends, and then only round them. */
#include "terrain/eroded/rivers.h"
#include "terrain/eroded/steps/step.h"

static const struct {
    float swing; /* cells, at most */
    float luck;  /* half of the share of that which may be missing */
    float
        hairpin; /* cells: a node whose neighbours are nearer each other than this does not swing */
    float margin; /* that a node keeps from the edge of its cell */
} meander = {
    .swing = 0.9F,
    .luck = 0.15F,
    .hairpin = 1.3F,
    .margin = 0.04F,
};

enum { MEANDER_PASSES = 5 };

/* What each level does, from the one at which a river starts to meander. The numbers are the share
 * of the way to between its neighbours that a node goes in each pass. Going back again rounds the
 * corners and keeps the bends, as Gabriel Taubin showed. Going back farther makes them grow. */
static const float roundings[][MEANDER_PASSES] = {
    {1},
    {0.5F, -1.8F, 0.5F, -0.8F, 0.4F},
    {0.8F, -2.2F, 0.5F, -1.0F, 0.7F},
    {0.9F, -1.8F, 0.9F, 0.5F, 0.6F},
};

struct node {
    float x, y;
};

static struct node node_beside(const struct level *level, ptrdiff_t at, int way) {
    ptrdiff_t next = level_beside(level, at, way);
    return (struct node){(float)way_x[way] + level->arrays[NODE_X][next],
                         (float)way_y[way] + level->arrays[NODE_Y][next]};
}

/* The way to the largest river that runs into a cell, or WAY_NONE. */
static int way_upstream(const struct level *level, ptrdiff_t at) {
    int upstream = WAY_NONE;
    float largest = 0;
    for (int way = 0; way < WAY_NONE; way++) {
        ptrdiff_t next = level_beside(level, at, way);
        if (level_ways(level)[next] == (way ^ 4) && level->arrays[DISCHARGE][next] > largest) {
            largest = level->arrays[DISCHARGE][next];
            upstream = way;
        }
    }
    return upstream;
}

/* To the left or the right by turns, since each step along the river changes the cell's parity. */
static struct node swung(const struct refinement *work, ptrdiff_t at, struct node along) {
    ptrdiff_t place = fabsf(along.x) >= fabsf(along.y) ? at : at / work->sheet.width;
    float length = sqrtf(along.x * along.x + along.y * along.y);
    if (length < meander.hairpin)
        return (struct node){0};
    float swing = meander.swing *
                  (float)landscape_rows[level_landscape(&work->level, at)].meanders *
                  (1 - meander.luck * (1 + roll(work->dice[at], DIE_ROUTE))) *
                  (place % 2 ? 1.0F : -1.0F) / length;
    return (struct node){-swing * along.y, swing * along.x};
}

static struct node moved_node(const struct refinement *work, ptrdiff_t at, float rounding,
                              bool swings) {
    const struct level *level = &work->level;
    struct node own = node_beside(level, at, WAY_NONE),
                up = node_beside(level, at, way_upstream(level, at)),
                down = node_beside(level, at, level_ways(level)[at]);
    struct node shift =
        swings ? swung(work, at, (struct node){down.x - up.x, down.y - up.y}) : (struct node){0};
    shift.x += rounding * ((up.x + down.x) / 2 - own.x);
    shift.y += rounding * ((up.y + down.y) / 2 - own.y);
    return (struct node){own.x + shift.x, own.y + shift.y};
}

static size_t stage_of(float discharge, float least) {
    size_t stage = 0;
    for (; stage + 1 < COUNT(roundings) && discharge >= 4 * least; stage++)
        least *= 4;
    return stage;
}

static float kept_inside(float place, int pass) {
    return pass + 1 < MEANDER_PASSES ? place : CLAMP(place, meander.margin, 1 - meander.margin);
}

STEP(meanders, .halo = MEANDER_PASSES, .reads = NODES | BIT(WAY) | BIT(DISCHARGE) | BIT(KIND),
     .writes = NODES) {
    const float *discharge = work->level.arrays[DISCHARGE];
    float least = (float)rivers_discharge(work->erosion, RIVER_MEANDERING);
    int32_t *cells = SCRATCH_ARRAY(work->scratch, int32_t, work->sheet.count);
    size_t count = sheet_find(next_pass(&work->sheet), discharge, least, cells);
    struct node *nodes = SCRATCH_ARRAY(work->scratch, struct node, count);
    for (int pass = 0; pass < MEANDER_PASSES; pass++) {
        for (size_t i = 0; i < count; i++) {
            size_t stage = stage_of(discharge[cells[i]], least);
            nodes[i] = moved_node(work, cells[i], roundings[stage][pass], stage == 0 && pass == 0);
        }
        for (size_t i = 0; i < count; i++) {
            work->level.arrays[NODE_X][cells[i]] = kept_inside(nodes[i].x, pass);
            work->level.arrays[NODE_Y][cells[i]] = kept_inside(nodes[i].y, pass);
        }
    }
    work->sheet.spoilt += MEANDER_PASSES - 1;
}
