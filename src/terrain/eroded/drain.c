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

/* A basin near the largest spreads only once its neighbours have come so much higher. */
static const struct {
    float from; /* the share of the largest at which that starts */
    float wait; /* the height, when it has reached the largest */
} yielding = {
    .from = 0.6F,
    .wait = 0.15F,
};

struct flood {
    const struct level *level;
    uint64_t seed;
    float least_gain;
    struct heap heap;
    int32_t *order; /* the land, from the sea upstream */
    size_t reached;
    int32_t *mouths; /* of each cell that has been reached; once it is in `order`, its bits are
                        flipped */
    float *basins;   /* the cells that each mouth has reached so far */
    float largest_basin;
    bool fills; /* its hollows */

    const struct marks *marks;
    bool *is_entered; /* for each lake's body */
    int8_t *refused;  /* the first way that each cell's marks kept it from taking */
    int32_t *put_off; /* those cells */
    size_t put_off_count;
};

/* The gain is random, so that rivers wander across a filled hollow and do not run straight. */
static void reach(struct flood *flood, int32_t cell, int way) {
    float *height = flood->level->arrays[HEIGHT];
    int width = flood->level->cells.width,
        patch =
            (cell / width + cell % width / 2) / gains.patch * width + cell % width / gains.patch;
    float luck = (float)(random_fraction(flood->seed, cell) +
                         gains.patch_weight * random_fraction(flood->seed, -1 - patch)) /
                 (1 + gains.patch_weight);
    float below = height[level_around(flood->level, cell, way)];
    float gain = flood->least_gain * (gains.unlucky + gains.lucky * luck * luck * luck);
    if (flood->fills && !flood->marks->is_drawn[cell])
        height[cell] = MAX(height[cell], MAX(below, gains.least_height) * (1 + gain));
    if (flood->marks->roles[cell] == ROLE_LAKE)
        flood->is_entered[flood->marks->bodies[cell]] = true;
    level_ways(flood->level)[cell] = way;
    flood->mouths[cell] = below > 0 ? ~flood->mouths[level_around(flood->level, cell, way)] : cell;
    flood->basins[flood->mouths[cell]]++;
    heap_push(&flood->heap, (struct waiting){height[cell], cell});
}

/* A lake has one outlet, a river keeps its course, and a flat takes no water from outside. */
static bool is_allowed(const struct flood *flood, int32_t cell, int way) {
    const struct marks *marks = flood->marks;
    enum role own = marks->roles[cell], below = marks->roles[level_around(flood->level, cell, way)];
    if (own == ROLE_LAKE && below == ROLE_LAKE)
        return true;
    if (own == ROLE_LAKE) {
        int32_t body = marks->bodies[cell];
        bool is_free = marks->ways[body] == WAY_UNDECIDED;
        return !flood->is_entered[body] && (is_free || (cell == body && way == marks->ways[body]));
    }
    return marks->ways[cell] != WAY_UNDECIDED ? marks->ways[cell] == way
                                              : below != ROLE_FLAT || own == ROLE_FLAT;
}

static void offer(struct flood *flood, int32_t cell, int way) {
    if (!flood->marks->any || is_allowed(flood, cell, way)) {
        reach(flood, cell, way);
    } else if (flood->refused[cell] == WAY_UNDECIDED) {
        flood->refused[cell] = (int8_t)way;
        flood->put_off[flood->put_off_count++] = cell;
    }
}

/* Marks can contradict each other, as when rivers run in a ring. Then the last refusal is undone.
 */
static bool break_deadlock(struct flood *flood) {
    while (flood->put_off_count > 0) {
        int32_t cell = flood->put_off[--flood->put_off_count];
        bool has_outlet =
            flood->marks->roles[cell] == ROLE_LAKE && flood->is_entered[flood->marks->bodies[cell]];
        if (level_ways(flood->level)[cell] == WAY_UNDECIDED && !has_outlet) {
            reach(flood, cell, flood->refused[cell]);
            return true;
        }
    }
    return false;
}

static void start_at_coasts(struct flood *flood) {
    const struct level *level = flood->level;
    int32_t count = (int32_t)cells_count(level->cells), *ways = level_ways(level);
    for (int32_t cell = 0; cell < count; cell++) {
        bool is_land = level->arrays[SHORE][cell] > 0;
        ways[cell] = is_land ? WAY_UNDECIDED : WAY_NONE;
        level->arrays[AREA][cell] = is_land ? 1 + flood->marks->springs[cell] : 0;
        level->arrays[HEIGHT][cell] *= (float)is_land;
    }
    for (int32_t cell = 0; cell < count; cell++)
        for (int way = 0; way < WAY_NONE && ways[cell] == WAY_UNDECIDED; way++)
            if (ways[level_around(level, cell, way)] == WAY_NONE)
                offer(flood, cell, way);
}

/* The sea, or a cell that is in the order already. Where basins are limited, it is of the same one.
 */
static bool may_drain_to(const struct flood *flood, int32_t cell, int32_t next) {
    return level_ways(flood->level)[next] == WAY_NONE ||
           (isinf(flood->largest_basin) ? flood->mouths[next] < 0
                                        : flood->mouths[next] == ~flood->mouths[cell]);
}

/* The lowest neighbour is most often a diagonal one, so the steepest is taken, with some luck. */
static int steepest_way(const struct flood *flood, int32_t cell) {
    const float *height = flood->level->arrays[HEIGHT];
    uint64_t luck = random_branch(~flood->seed, cell);
    int best = level_ways(flood->level)[cell];
    float steepest = 0;
    for (int way = 0; way < WAY_NONE; way++, luck >>= 8) {
        int32_t next = level_around(flood->level, cell, way);
        if (!may_drain_to(flood, cell, next) ||
            (flood->marks->any && !is_allowed(flood, cell, way)))
            continue;
        float slope = (height[cell] - height[next]) * (way % 2 ? routing.diagonal : 1) *
                      (float)(routing.evenness + (luck & 255));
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
        int32_t next = level_next(level, *cell);
        slumps[*cell] = 0;
        if (flood->marks->is_drawn[*cell])
            continue;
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

static float turn_of(const struct flood *flood, int32_t cell) {
    float size = flood->basins[flood->mouths[cell]] / flood->largest_basin;
    float excess =
        flood->marks->is_drawn[cell] ? 0 : MAX(size - yielding.from, 0.0F) / (1 - yielding.from);
    return flood->level->arrays[HEIGHT][cell] + yielding.wait * excess * excess * excess;
}

static void spread(struct flood *flood) {
    const struct level *level = flood->level;
    int32_t *ways = level_ways(level);
    while (flood->heap.count > 0 || break_deadlock(flood)) {
        struct waiting next = heap_pop(&flood->heap);
        int32_t cell = next.cell;
        if (turn_of(flood, cell) > next.height) {
            heap_push(&flood->heap, (struct waiting){turn_of(flood, cell), cell});
            continue;
        }
        if (flood->marks->roles[cell] != ROLE_LAKE)
            ways[cell] = steepest_way(flood, cell);
        flood->order[flood->reached++] = cell;
        flood->mouths[cell] = ~flood->mouths[cell];
        for (int way = 0; way < WAY_NONE; way++)
            if (ways[level_around(level, cell, way)] == WAY_UNDECIDED)
                offer(flood, level_around(level, cell, way), way ^ 4);
    }
}

struct drainage drain_level(const struct landform *landform, const struct level *level,
                            const struct marks *marks, struct scratch *scratch) {
    size_t count = cells_count(level->cells);
    struct flood flood = {
        level,
        random_branch(random_branch(landform->erosion.seed, level->cells.x), level->cells.y),
        gains.least * gains.root_side / (float)landform->root_side,
        {SCRATCH_ARRAY(scratch, struct waiting, count)},
        .order = SCRATCH_ARRAY(scratch, int32_t, count),
        .mouths = SCRATCH_ZEROS(scratch, int32_t, count),
        .basins = SCRATCH_ZEROS(scratch, float, count),
        .largest_basin = (float)landform->largest_basin,
        .fills = landform->least_fall == 0,
        .marks = marks,
        .is_entered = SCRATCH_ZEROS(scratch, bool, count),
        .refused = memset(scratch_take(scratch, count), WAY_UNDECIDED, count),
        .put_off = SCRATCH_ARRAY(scratch, int32_t, count)};
    const int32_t *ways = level_ways(level);
    start_at_coasts(&flood);
    spread(&flood);
    for (size_t i = flood.reached; i-- > 0;) {
        int32_t cell = flood.order[i], below = level_around(level, cell, ways[cell]);
        level->arrays[AREA][below] += ways[below] == WAY_NONE ? 0 : level->arrays[AREA][cell];
    }
    struct drainage drainage = {flood.order, flood.reached};
    if (flood.fills)
        incise(&flood, landform, flood.basins);
    if (marks->any || !flood.fills)
        marks_settle(marks, level, drainage, (float)landform->least_fall, scratch);
    return drainage;
}

void drain_runoff(struct drainage drainage, const struct level *level, const struct marks *marks) {
    float *discharge = level->arrays[DISCHARGE];
    for (size_t i = drainage.count; i-- > 0;) {
        int32_t cell = drainage.order[i], below = level_next(level, cell);
        discharge[cell] += level->arrays[RUNOFF][cell] + marks->springs[cell];
        discharge[below] += level_ways(level)[below] == WAY_NONE ? 0 : discharge[cell];
    }
}
