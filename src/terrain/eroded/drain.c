#include "terrain/eroded/drain.h"

#include "terrain/eroded/heap.h"
#include "terrain/random.h"

/* Fifteen levels down, the least gain is still a few steps of float32. */
static const struct {
    float least;          /* the share of its height that each step upstream gains */
    float root_side;      /* at a root of this many cells */
    float least_height;   /* lower ground gains as if it were this high */
    float unlucky, lucky; /* in `least`: every step's, and what the best luck adds */
    float incised;        /* in `least`: what a river's own profile gains */
    int patch;            /* cells across which luck is partly shared */
    float patch_weight;   /* of that luck, against a cell's own */
} gains = {
    .least = 0.012F,
    .root_side = 256,
    .least_height = 2e-4F,
    .unlucky = 0.5F,
    .lucky = 5,
    .incised = 0.5F,
    .patch = 4,
    .patch_weight = 2,
};

static const struct {
    float diagonal;    /* a diagonal's slope for the same fall */
    unsigned evenness; /* added to the random byte that weighs each slope */
} routing = {
    .diagonal = 0.707F,
    .evenness = 256,
};

static const struct {
    float slump; /* the share of a deeper cut that passes to each cell upstream */
} incising = {
    .slump = 0.86F,
};

struct flood {
    const struct level *level;
    uint64_t seed;
    float least_gain;
    struct heap heap;
    int32_t *order; /* the land, from the sea upstream */
    size_t reached;
};

static int32_t neighbour(const struct level *level, int32_t cell, int way) {
    return (int32_t)level_beside(level, cell, way);
}

/* The gain is random, so that rivers wander across a filled hollow and do not run straight. */
static void reach(struct flood *flood, int32_t cell, int way) {
    float *height = flood->level->arrays[HEIGHT];
    int width = flood->level->cells.width,
        patch =
            (cell / width + cell % width / 2) / gains.patch * width + cell % width / gains.patch;
    float luck = (float)(random_fraction(flood->seed, cell) +
                         gains.patch_weight * random_fraction(flood->seed, -1 - patch)) /
                 (1 + gains.patch_weight);
    float below = height[neighbour(flood->level, cell, way)];
    float gain = flood->least_gain * (gains.unlucky + gains.lucky * luck * luck * luck);
    height[cell] = MAX(height[cell], MAX(below, gains.least_height) * (1 + gain));
    level_ways(flood->level)[cell] = way;
    heap_push(&flood->heap, (struct waiting){height[cell], cell});
}

static void start_at_coasts(struct flood *flood) {
    const struct level *level = flood->level;
    int32_t count = (int32_t)cells_count(level->cells), *ways = level_ways(level);
    for (int32_t cell = 0; cell < count; cell++) {
        bool is_land = level->arrays[SHORE][cell] > 0;
        ways[cell] = is_land ? WAY_UNDECIDED : WAY_NONE;
        level->arrays[AREA][cell] = is_land;
        level->arrays[HEIGHT][cell] *= (float)is_land;
    }
    for (int32_t cell = 0; cell < count; cell++)
        for (int way = 0; way < WAY_NONE && ways[cell] == WAY_UNDECIDED; way++)
            if (ways[neighbour(level, cell, way)] == WAY_NONE)
                reach(flood, cell, way);
}

/* The lowest neighbour is most often a diagonal one, so the steepest is taken, with some luck. */
static int steepest_way(const struct flood *flood, int32_t cell) {
    const float *height = flood->level->arrays[HEIGHT];
    uint64_t luck = random_branch(~flood->seed, cell);
    int best = level_ways(flood->level)[cell];
    float steepest = 0;
    for (int way = 0; way < WAY_NONE; way++, luck >>= 8) {
        float slope = (height[cell] - height[neighbour(flood->level, cell, way)]) *
                      (way % 2 ? routing.diagonal : 1) * (float)(routing.evenness + (luck & 255));
        best = slope > steepest ? way : best;
        steepest = MAX(slope, steepest);
    }
    return best;
}

/* Rivers cut down towards the profile that their catchment gives them. A large one that would still
 * be steep cuts deeper, and its valley's sides slump after it. */
static void incise(const struct flood *flood, const struct landform *landform, float *slumps) {
    const struct level *level = flood->level;
    float *height = level->arrays[HEIGHT];
    for (const int32_t *cell = flood->order; cell < flood->order + flood->reached; cell++) {
        int32_t next = neighbour(level, *cell, level_ways(level)[*cell]);
        float area = level->arrays[AREA][*cell];
        float cut = (float)landform->incision * (1 - 1 / sqrtf(area));
        float least =
            MAX(height[next], gains.least_height) * (1 + flood->least_gain * gains.incised);
        float slump = height[next] > 0 ? incising.slump * slumps[next] : 0;
        float own = height[*cell] - slump, usual = MIN(own, own + cut * (least - own));
        height[*cell] = MIN(usual, least + (float)landform->river_fall / area);
        slumps[*cell] = slump + usual - height[*cell];
    }
}

struct drainage drain_level(const struct landform *landform, const struct level *level,
                            struct scratch *scratch) {
    size_t count = cells_count(level->cells);
    struct flood flood = {
        level,
        random_branch(random_branch(landform->erosion.seed, level->cells.x), level->cells.y),
        gains.least * gains.root_side / (float)landform->root_side,
        {SCRATCH_ARRAY(scratch, struct waiting, count)},
        .order = SCRATCH_ARRAY(scratch, int32_t, count)};
    int32_t *ways = level_ways(level);
    start_at_coasts(&flood);
    while (flood.heap.count > 0) {
        int32_t cell = flood.order[flood.reached++] = heap_pop(&flood.heap).cell;
        for (int way = 0; way < WAY_NONE; way++)
            if (ways[neighbour(level, cell, way)] == WAY_UNDECIDED)
                reach(&flood, neighbour(level, cell, way), way ^ 4);
    }
    for (size_t i = flood.reached; i-- > 0;) {
        int32_t cell = flood.order[i];
        ways[cell] = steepest_way(&flood, cell);
        int32_t below = neighbour(level, cell, ways[cell]);
        level->arrays[AREA][below] += ways[below] == WAY_NONE ? 0 : level->arrays[AREA][cell];
    }
    incise(&flood, landform, SCRATCH_ARRAY(scratch, float, count));
    return (struct drainage){flood.order, flood.reached};
}

void drain_runoff(struct drainage drainage, const struct level *level) {
    float *discharge = level->arrays[DISCHARGE];
    for (size_t i = drainage.count; i-- > 0;) {
        int32_t cell = drainage.order[i], below = neighbour(level, cell, level_ways(level)[cell]);
        discharge[cell] += level->arrays[RUNOFF][cell];
        discharge[below] += level_ways(level)[below] == WAY_NONE ? 0 : discharge[cell];
    }
}
