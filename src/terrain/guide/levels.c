#include "terrain/guide/levels.h"

static const struct {
    size_t fewest; /* cells of a lake, so that a river runs out of it */
    float lowest;  /* of a lake or a flat, in HEIGHT */
    float slope;   /* at which a flat sheds its rain */
    float dome;    /* the most that that adds, as a share of its level */
    float bays;    /* the share of a lake's size by which its shore follows the ground */
    double bayed;  /* cells of radius from which it does so in full */
    float gully;   /* and in cells, since a stream may cut as deep */
} levelling = {
    .fewest = 3,
    .lowest = 0.002F,
    .slope = 0.0018F,
    .dome = 0.02F,
    .bays = 0.24F,
    .bayed = 5,
    .gully = 0.014F,
};

/* Valleys become bays, and ridges headlands. The middle of a lake stays. */
static void follow_ground(const struct canvas *canvas) {
    const float *hollows = NULL;
    struct shape shape = {0};
    for (int32_t cell = 0, last = NOBODY; cell < canvas->count; cell++) {
        if (canvas->lakes[cell] == NOBODY)
            continue;
        if (last == NOBODY)
            hollows = canvas_hollows(canvas);
        if (canvas->lakes[cell] != last)
            shape = shape_at(canvas->landform, (size_t)(last = canvas->lakes[cell]));
        float share = shape.is_filled
                          ? levelling.bays / 3
                          : levelling.bays * (float)MIN(shape.radius / levelling.bayed, 1);
        bool is_wet = canvas->inside[cell] + share * hollows[cell] > 0;
        canvas->marks->roles[cell] = is_wet ? ROLE_LAKE : ROLE_NONE;
        canvas->marks->levels[cell] = shape.height;
    }
}

static bool is_by_sea(const struct canvas *canvas, int32_t cell) {
    bool any = !canvas_is_land(canvas, cell);
    for (int way = 0; way < WAY_NONE; way++)
        any |= !canvas_is_land(canvas, level_around(canvas->level, cell, way));
    return any;
}

/* Lakes that touch at a corner are one, and water needs a side to pass. */
static bool join_corners(const struct canvas *canvas) {
    uint8_t *roles = canvas->marks->roles;
    bool any = false;
    for (int32_t cell = 0; cell < canvas->count; cell++) {
        for (int way = 1; roles[cell] == ROLE_LAKE && way < WAY_NONE; way += 2) {
            int32_t one = level_around(canvas->level, cell, way - 1);
            int32_t other = level_around(canvas->level, cell, (way + 1) % WAY_NONE);
            if (roles[level_around(canvas->level, cell, way)] != ROLE_LAKE ||
                roles[one] == ROLE_LAKE || roles[other] == ROLE_LAKE)
                continue;
            roles[one] = ROLE_LAKE;
            canvas->marks->levels[one] = 0;
            any = true;
        }
    }
    return any;
}

struct body {
    int32_t *cells;
    size_t count;
};

/* Flats that were given different heights stay apart. */
static void trace(const struct canvas *canvas, int32_t first, struct body *body) {
    const struct marks *marks = canvas->marks;
    body->count = 0;
    body->cells[body->count++] = marks->bodies[first] = first;
    for (size_t next = 0; next < body->count; next++) {
        for (int way = 0; way < WAY_NONE; way += 2) {
            int32_t cell = level_around(canvas->level, body->cells[next], way);
            if (marks->roles[cell] == marks->roles[first] && marks->bodies[cell] == NOBODY &&
                (marks->roles[first] == ROLE_LAKE || marks->levels[cell] == marks->levels[first])) {
                marks->bodies[cell] = first;
                body->cells[body->count++] = cell;
            }
        }
    }
}

/* The height that was given last. Failing one, a lake lies low in its ground, and a flat at the
 * mean. */
static float level_of(const struct canvas *canvas, struct body body) {
    double sum = 0;
    float lowest = INFINITY, given = 0;
    int latest = NOBODY;
    for (const int32_t *cell = body.cells; cell < body.cells + body.count; cell++) {
        sum += canvas->level->arrays[HEIGHT][*cell];
        lowest = MIN(lowest, canvas->level->arrays[HEIGHT][*cell]);
        if (canvas->marks->levels[*cell] > 0 && canvas->lakes[*cell] >= latest) {
            latest = canvas->lakes[*cell];
            given = canvas->marks->levels[*cell];
        }
    }
    float mean = (float)(sum / (double)body.count);
    float own = canvas->marks->roles[*body.cells] == ROLE_LAKE ? (mean + 2 * lowest) / 3 : mean;
    return given > 0 ? given : MAX(own, levelling.lowest);
}

static void set_level(const struct canvas *canvas, struct body body) {
    bool is_lake = canvas->marks->roles[*body.cells] == ROLE_LAKE;
    float level = level_of(canvas, body), deepest = TINY;
    for (const int32_t *cell = body.cells; cell < body.cells + body.count; cell++)
        deepest = MAX(deepest, canvas->inside[*cell]);
    float dome = MIN(canvas->steep * MIN(levelling.slope * deepest, levelling.gully),
                     levelling.dome * level);
    for (const int32_t *cell = body.cells; cell < body.cells + body.count; cell++) {
        canvas->marks->levels[*cell] =
            is_lake ? level : level + dome * (canvas->inside[*cell] / deepest - 0.5F);
        if (is_lake && (body.count < levelling.fewest || deepest < levelling.bays / 4))
            canvas->marks->roles[*cell] = ROLE_NONE;
    }
}

bool levels_choose(const struct canvas *canvas) {
    bool any = false;
    struct marks *marks = canvas->marks;
    size_t mark = canvas->scratch->used;
    struct body body = {SCRATCH_ARRAY(canvas->scratch, int32_t, canvas->count)};
    follow_ground(canvas);
    for (int32_t cell = 0; cell < canvas->count; cell++) {
        if (marks->roles[cell] != ROLE_NONE && is_by_sea(canvas, cell))
            marks->roles[cell] = ROLE_NONE;
        marks->bodies[cell] = NOBODY;
    }
    while (join_corners(canvas))
        continue;
    for (int32_t cell = 0; cell < canvas->count; cell++) {
        if (marks->roles[cell] == ROLE_NONE || marks->bodies[cell] != NOBODY)
            continue;
        trace(canvas, cell, &body);
        set_level(canvas, body);
        any = true;
    }
    scratch_rewind(canvas->scratch, mark);
    return any;
}

void levels_smooth_flats(const struct canvas *canvas) {
    for (int32_t cell = 0; cell < canvas->count; cell++) {
        if (canvas->marks->roles[cell] != ROLE_FLAT)
            continue;
        for (int way = 0; way <= WAY_NONE; way++)
            canvas->level->arrays[STEEPNESS][level_around(canvas->level, cell, way)] = 0;
        level_kinds(canvas->level)[cell] = canvas->marks->kinds[cell] = LANDSCAPE_PLAINS;
    }
}
