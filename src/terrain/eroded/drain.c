#include "terrain/eroded/drain.h"

#include <string.h>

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
    double smallest_sea; /* as a share of a square; less water is a pond */
    float shore;         /* the SHORE at the edge of a filled pond */
    float mirrored;      /* and the share of its depth that is added */
} ponds = {
    .smallest_sea = 0.002,
    .shore = 0.02F,
    .mirrored = 0.5F,
};

static const struct {
    float diagonal;    /* a diagonal's slope for the same fall */
    unsigned evenness; /* added to the random byte that weighs each slope */
} routing = {
    .diagonal = 0.707F,
    .evenness = 256,
};

struct waiting {
    float height;
    int32_t cell;
};

struct flood {
    const struct level *level;
    uint64_t seed;
    float least_gain;
    struct waiting *heap; /* lowest first */
    size_t waiting;
    int32_t *order; /* the land, from the sea upstream */
    size_t reached;
};

static void push(struct flood *flood, struct waiting entry) {
    size_t at = flood->waiting++;
    for (; at > 0 && flood->heap[(at - 1) / 2].height > entry.height; at = (at - 1) / 2)
        flood->heap[at] = flood->heap[(at - 1) / 2];
    flood->heap[at] = entry;
}

static int32_t pop(struct flood *flood) {
    struct waiting *heap = flood->heap, last = heap[--flood->waiting];
    int32_t lowest = heap[0].cell;
    size_t at = 0;
    for (size_t child = 1; child < flood->waiting; at = child, child = 2 * at + 1) {
        child += heap[child + 1].height < heap[child].height;
        if (heap[child].height >= last.height)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return lowest;
}

static int32_t neighbour(const struct level *level, int32_t cell, int way) {
    return cell + way_y[way] * level->cells.width + way_x[way];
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
    push(flood, (struct waiting){height[cell], cell});
}

/* Lists the body of water around `first`, marking it in `seen`, and returns its size. */
static size_t trace_water(const struct level *level, int32_t first, bool *seen, int32_t *found) {
    int32_t count = (int32_t)cells_count(level->cells);
    size_t size = 0;
    found[size++] = first;
    seen[first] = true;
    for (size_t next = 0; next < size; next++) {
        for (int way = 0; way < WAY_NONE; way += 2) {
            int32_t cell = neighbour(level, found[next], way);
            if (cell >= 0 && cell < count && !seen[cell] && level->arrays[SHORE][cell] <= 0) {
                seen[cell] = true;
                found[size++] = cell;
            }
        }
    }
    return size;
}

/* A great river must not end in a pond, so enclosed water becomes land unless it is a sea itself.
 */
static void fill_ponds(const struct level *level, struct scratch *scratch) {
    size_t mark = scratch->used, count = cells_count(level->cells);
    bool *seen = memset(SCRATCH_ARRAY(scratch, bool, count), 0, count);
    int32_t *found = SCRATCH_ARRAY(scratch, int32_t, count);
    float *shore = level->arrays[SHORE];
    for (int32_t cell = 0; cell < (int32_t)count; cell++) {
        size_t size = seen[cell] || shore[cell] > 0 ? 0 : trace_water(level, cell, seen, found);
        for (size_t i = 0; i < size && (double)size < ponds.smallest_sea * (double)count; i++)
            shore[found[i]] = ponds.shore - shore[found[i]] * ponds.mirrored;
    }
    scratch_rewind(scratch, mark);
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

/* Rivers cut down towards the profile that their catchment gives them. */
static void incise(const struct flood *flood, const struct landform *landform) {
    const struct level *level = flood->level;
    float *height = level->arrays[HEIGHT];
    for (const int32_t *cell = flood->order; cell < flood->order + flood->reached; cell++) {
        float below = height[neighbour(level, *cell, level_ways(level)[*cell])];
        float cut = (float)landform->incision * (1 - 1 / sqrtf(level->arrays[AREA][*cell]));
        float least = MAX(below, gains.least_height) * (1 + flood->least_gain * gains.incised);
        height[*cell] = MIN(height[*cell], height[*cell] + cut * (least - height[*cell]));
    }
}

void drain_level(const struct landform *landform, const struct level *level,
                 struct scratch *scratch) {
    size_t count = cells_count(level->cells);
    struct flood flood = {
        level, random_branch(random_branch(landform->erosion.seed, level->cells.x), level->cells.y),
        gains.least * gains.root_side / (float)landform->root_side,
        SCRATCH_ARRAY(scratch, struct waiting, count),
        .order = SCRATCH_ARRAY(scratch, int32_t, count)};
    int32_t *ways = level_ways(level);
    fill_ponds(level, scratch);
    start_at_coasts(&flood);
    while (flood.waiting > 0) {
        int32_t cell = flood.order[flood.reached++] = pop(&flood);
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
    incise(&flood, landform);
}
