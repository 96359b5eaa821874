/* Redraws the parent's rivers on the children.
 *
 * A parent's step downstream becomes up to three: from the child that holds its node, to an exit
 * child on its own side of the border, to an entry child on the other side, and on to the child
 * that holds the next node. All of them lie inside the two parents, so a river can wiggle but never
 * change its basin. Heights are interpolated by distance.
 *
 * Where these roles fall on one child, the later in that list of entry, exit and node wins. It is
 * the lower and the larger, so the invariant holds.
 */
#include "terrain/eroded/rivers.h"
#include "terrain/eroded/steps/step.h"
#include "terrain/eroded/steps/stubs.h"

static const struct {
    float meander;     /* how far a river may swing at a border, as a share of the room there */
    float wiggle;      /* and how far a node may stray, as a share of its own room */
    float room;        /* which ends this far from the middle of its cell */
    float first, last; /* the bounds of a node in its cell, before it strays */
    float slack;       /* cells added to each side of a border, so that both have some fall */
    float soil;        /* the share of both that a channel loses in soil */
    float young,
        grown;       /* the share of both that a new stream has, and the cells that add all of it */
    float sized;     /* cells of catchment from which a stub matters */
    float most_fall; /* the share of its side's fall that an exit or an entry may take */
} course = {
    .meander = 0.85F,
    .wiggle = 0.7F,
    .room = 0.45F,
    .first = 0.06F,
    .last = 0.94F,
    .slack = 0.2F,
    .soil = 0.3F,
    .young = 0.8F,
    .grown = 300,
    .sized = 8,
    .most_fall = 0.85F,
};

/* The outermost parents' rivers are left out, and none of those runs beyond the next. */
enum { SKIPPED_PARENTS = 1, INHERIT_HALO = 2 * (SKIPPED_PARENTS + 1) };

enum { RUN = 64 };
enum { NODE, EXIT, ENTRY, ROLES };

/* A run of the parent's rivers. Positions are in children, from the parent's north-west corner. */
struct reaches {
    int count;
    int32_t parent[RUN], first_child[RUN], dx[RUN], dy[RUN];
    float x[RUN], y[RUN], next_x[RUN], next_y[RUN];
    float height[RUN], next_height[RUN], area[RUN];
    float freedom[RUN]; /* to swing and stray: 0 once a river has its meanders */
    uint32_t dice[RUN];
};

/* One child on each of their courses. */
struct stops {
    int32_t child[RUN], way[RUN];
    float x[RUN], y[RUN], height[RUN];
};

/* What is known of the children so far. */
struct pinned {
    bool *own;      /* an exit or a node, to which an entry yields whichever comes first */
    bool *entered;  /* by a river of some size */
    int32_t *nodes; /* of such rivers, where they are not exits too */
    size_t node_count;
};

struct point {
    float x, y;
};

struct child {
    int32_t x, y;
};

/* Where a step crosses its parent's border, on one axis: at the border if it moves along that axis,
 * else where the straight line does, swung to one side. */
SIMD_INLINE float crossing(int32_t move, float from, float to, float share, float swing) {
    float straight = from + (to - from) * share;
    return move != 0 ? (float)(1 + move) : straight + swing * MIN(straight, 2 - straight);
}

/* The share of the way from a node to the crossing at which the line enters the child there. */
SIMD_INLINE float entering(float node, float border, float middle) {
    float share = (middle - node) / (border - node + copysignf(1e-6F, border - node));
    return (node - middle) * (border - middle) < 0 ? share : 0;
}

/* The middle of the line's part inside that child. */
SIMD_INLINE float chord_middle(struct point node, struct point border, struct point middle) {
    return (1 + MAX(entering(node.x, border.x, middle.x), entering(node.y, border.y, middle.y))) /
           2;
}

SIMD_INLINE float distance(struct point a, struct point b) {
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

SIMD_INLINE void set_stop(struct stops *restrict stops, int i, int32_t first_child, int width,
                          struct child child, struct child next, struct point at, float height) {
    stops->child[i] = first_child + child.y * width + child.x;
    stops->way[i] = way_of(next.x - child.x, next.y - child.y);
    stops->x[i] = CLAMP(at.x - (float)child.x, course.first, course.last);
    stops->y[i] = CLAMP(at.y - (float)child.y, course.first, course.last);
    stops->height[i] = height;
}

SIMD_INLINE struct point between(struct point a, struct point b, float share) {
    return (struct point){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

static void plot(const struct reaches *restrict reaches, int width, struct stops *restrict nodes,
                 struct stops *restrict exits, struct stops *restrict entries) {
    for (int i = 0; i < RUN; i++) {
        int32_t dx = reaches->dx[i], dy = reaches->dy[i];
        struct point from = {2 * reaches->x[i], 2 * reaches->y[i]};
        struct point to = {2 * ((float)dx + reaches->next_x[i]),
                           2 * ((float)dy + reaches->next_y[i])};
        float share = (dx != 0 ? (float)(1 + dx) - from.x : (float)(1 + dy) - from.y) /
                      (dx != 0 ? to.x - from.x : to.y - from.y);
        float swing = course.meander * reaches->freedom[i] * roll(reaches->dice[i], DIE_ROUTE);
        struct point border = {crossing(dx, from.x, to.x, share, swing),
                               crossing(dy, from.y, to.y, share, swing)};
        struct child node = {(int32_t)from.x, (int32_t)from.y};
        struct child exit = {MIN((int32_t)border.x, 1), MIN((int32_t)border.y, 1)};
        struct child entry = {exit.x + dx, exit.y + dy};
        struct child last = {2 * dx + (int32_t)(2 * reaches->next_x[i]),
                             2 * dy + (int32_t)(2 * reaches->next_y[i])};

        float out = chord_middle(from, border, (struct point){1, 1});
        float in =
            chord_middle(to, border, (struct point){(float)(1 + 2 * dx), (float)(1 + 2 * dy)});
        float before = distance(from, border) + course.slack,
              after = distance(border, to) + course.slack;
        float slope = (reaches->height[i] - reaches->next_height[i]) / (before + after);
        float exit_height = MAX(reaches->height[i] - slope * before * MIN(out, course.most_fall),
                                reaches->next_height[i]);
        float entry_height =
            MIN(reaches->next_height[i] + slope * after * MIN(in, course.most_fall), exit_height);

        int32_t apart = ((node.x ^ exit.x) | (node.y ^ exit.y)) & 1;
        struct child after_node = {entry.x - apart * dx, entry.y - apart * dy};
        set_stop(nodes, i, reaches->first_child[i], width, node, after_node, from,
                 reaches->height[i]);
        set_stop(exits, i, reaches->first_child[i], width, exit, entry, between(from, border, out),
                 exit_height);
        set_stop(entries, i, reaches->first_child[i], width, entry, last, between(to, border, in),
                 entry_height);
    }
}

SIMD_INLINE float wiggled(float place, float luck) {
    return place + course.wiggle * luck * (course.room - fabsf(place - 0.5F));
}

static void wiggle(const struct reaches *restrict reaches, uint32_t role,
                   struct stops *restrict stops) {
    for (int i = 0; i < RUN; i++) {
        uint32_t bits = random_point(reaches->dice[i], role);
        stops->x[i] = wiggled(stops->x[i], reaches->freedom[i] * roll(bits, 24));
        stops->y[i] = wiggled(stops->y[i], reaches->freedom[i] * roll(bits, 16));
    }
}

SIMD_INLINE void pin(const struct level *level, const struct stops *stops, int i, float area) {
    int32_t child = stops->child[i];
    level->arrays[HEIGHT][child] = stops->height[i];
    level->arrays[AREA][child] = area;
    level->arrays[NODE_X][child] = stops->x[i];
    level->arrays[NODE_Y][child] = stops->y[i];
    level_ways(level)[child] = stops->way[i];
}

static void pour_into(float *amounts, int32_t child, float amount) {
    amounts[child] = MAX(amounts[child], amount);
}

/* Each child on a course carries the most that any river through it does. */
static void pour(const struct refinement *work, enum level_array array,
                 const struct reaches *reaches, const struct stops stops[ROLES]) {
    for (int i = 0; i < reaches->count; i++)
        for (int role = 0; role < ROLES; role++)
            pour_into(work->level.arrays[array], stops[role].child[i],
                      4 * work->parent->arrays[array][reaches->parent[i]]);
}

static void mark_stubs(const struct reaches *reaches, const struct stops stops[ROLES],
                       struct pinned *pinned) {
    for (int i = 0; i < reaches->count; i++) {
        bool is_sized = reaches->area[i] >= course.sized;
        pinned->entered[stops[ENTRY].child[i]] |= is_sized;
        pinned->nodes[pinned->node_count] = stops[NODE].child[i];
        pinned->node_count += is_sized & (stops[NODE].child[i] != stops[EXIT].child[i]);
    }
}

static void drain_stubs(const struct refinement *work, const struct pinned *pinned) {
    const struct level *level = &work->level;
    for (const int32_t *node = pinned->nodes; node < pinned->nodes + pinned->node_count; node++) {
        if (!pinned->entered[level_beside(level, *node, level_ways(level)[*node])])
            continue;
        stub_drain(level, DISCHARGE, *node);
        if (work->conditions & WITH_FLOW)
            stub_drain(level, TALLY, *node);
        stub_drain(level, AREA, *node);
    }
}

static void pin_run(const struct refinement *work, const struct reaches *reaches,
                    struct pinned *pinned) {
    bool *own = pinned->own;
    const struct level copy = work->level, *level = &copy; /* so that it stays in registers */
    struct stops stops[ROLES], *nodes = &stops[NODE], *exits = &stops[EXIT],
                               *entries = &stops[ENTRY];
    plot(reaches, level->cells.width, nodes, exits, entries);
    for (uint32_t role = 0; role < ROLES; role++)
        wiggle(reaches, role + 1, &stops[role]);
    for (int i = 0; i < reaches->count; i++) {
        float area = 4 * reaches->area[i];
        int32_t entry = entries->child[i];
        if (!own[entry]) {
            float lowest = MIN(level->arrays[HEIGHT][entry], entries->height[i]);
            if (area > level->arrays[AREA][entry])
                pin(level, entries, i, area);
            level->arrays[HEIGHT][entry] = lowest;
        }
        pin(level, exits, i, area);
        pin(level, nodes, i, area);
        own[exits->child[i]] = own[nodes->child[i]] = true;
    }
    mark_stubs(reaches, stops, pinned);
    pour(work, DISCHARGE, reaches, stops);
    if (work->conditions & WITH_FLOW)
        pour(work, TALLY, reaches, stops);
}

static float freedom_of(const struct refinement *work, ptrdiff_t parent) {
    enum landscape landscape = level_landscape(work->parent, parent);
    float area = work->parent->arrays[AREA][parent];
    float grown = MIN(course.young + area * (1 / course.grown), 1.0F);
    bool is_buried = 4 * area * work->character.per_head[landscape] < 1;
    return grown * (1 - work->character.soil[landscape] * (is_buried ? 1 : course.soil));
}

/* Adds the rivers in one row of parents, pinning each run as it fills. */
static void gather_row(const struct refinement *work, int row, struct reaches *reaches,
                       struct pinned *pinned) {
    const struct level *parent = work->parent;
    struct cells cells = work->level.cells;
    int count = 0;
    ptrdiff_t start = cells_index(parent->cells, cells.x / 2, cells.y / 2 + row);
    float meandering = (float)rivers_discharge(work->erosion, RIVER_MEANDERING);
    int32_t *columns = SCRATCH_ARRAY(work->scratch, int32_t, cells.width / 2);
    for (int column = SKIPPED_PARENTS; column < cells.width / 2 - SKIPPED_PARENTS; column++) {
        columns[count] = column;
        count += parent->arrays[AREA][start + column] >= RIVER_AREA;
    }
    for (const int32_t *column = columns; column < columns + count; column++) {
        ptrdiff_t at = start + *column;
        int i = reaches->count++, dx = way_x[level_ways(parent)[at]],
            dy = way_y[level_ways(parent)[at]];
        const float *height = parent->arrays[HEIGHT] + at;
        reaches->first_child[i] = 2 * (row * cells.width + *column);
        reaches->parent[i] = (int32_t)at;
        reaches->freedom[i] = parent->arrays[DISCHARGE][at] < meandering ? freedom_of(work, at) : 0;
        reaches->dx[i] = dx;
        reaches->dy[i] = dy;
        reaches->x[i] = parent->arrays[NODE_X][at];
        reaches->y[i] = parent->arrays[NODE_Y][at];
        reaches->next_x[i] = parent->arrays[NODE_X][at + dy * parent->cells.width + dx];
        reaches->next_y[i] = parent->arrays[NODE_Y][at + dy * parent->cells.width + dx];
        reaches->height[i] = *height;
        reaches->next_height[i] = height[dy * parent->cells.width + dx];
        reaches->area[i] = parent->arrays[AREA][at];
        reaches->dice[i] = work->dice[reaches->first_child[i]];
        if (reaches->count == RUN) {
            pin_run(work, reaches, pinned);
            reaches->count = 0;
        }
    }
}

/* All but the rivers is left UNREACHED. */
STEP(inherit, .halo = INHERIT_HALO, .reads = NODES,
     .writes = BIT(HEIGHT) | BIT(AREA) | BIT(DISCHARGE) | BIT(TALLY) | BIT(WAY) | NODES) {
    const struct level *level = &work->level;
    size_t count = cells_count(level->cells);
    struct pinned pinned = {SCRATCH_ZEROS(work->scratch, bool, count),
                            SCRATCH_ZEROS(work->scratch, bool, count),
                            SCRATCH_ARRAY(work->scratch, int32_t, count / 4)};
    float *restrict height = level->arrays[HEIGHT], *restrict area = level->arrays[AREA];
    int32_t *restrict ways = level_ways(level);
    for (size_t i = 0; i < count; i++) {
        height[i] = UNREACHED;
        area[i] = 0;
        ways[i] = WAY_UNDECIDED;
    }
    memset(level->arrays[DISCHARGE], 0, count * sizeof(float));
    if (work->conditions & WITH_FLOW)
        memset(level->arrays[TALLY], 0, count * sizeof(float));
    /* plot() works on whole runs, so the unused places hold a harmless step east. */
    struct reaches reaches = {0};
    for (int i = 0; i < RUN; i++)
        reaches.dx[i] = 1;
    for (int row = SKIPPED_PARENTS; row < level->cells.height / 2 - SKIPPED_PARENTS; row++) {
        size_t mark = work->scratch->used;
        gather_row(work, row, &reaches, &pinned);
        scratch_rewind(work->scratch, mark);
    }
    pin_run(work, &reaches, &pinned);
    drain_stubs(work, &pinned);
}
