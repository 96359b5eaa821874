#include "terrain/guide/courses.h"

#include "terrain/eroded/heap.h"
#include "terrain/exact.h"
#include "terrain/random.h"

/* Lengths are cells. */
static const struct {
    double step;       /* along a stroke */
    double wavelength; /* of its meanders, in half-widths */
    double shortest;   /* of those */
    double swing;      /* to either side, as a share of that */
    double widest;     /* of that */
    double wander,
        wandering; /* the swing and the wavelength of its valley, as shares of the sheet */
    double settling,
        trailing;    /* and the same over which it leaves its stroke, and rounds a corner */
    float sunk;      /* below the ground beside it, in the canvas's steep */
    float least;     /* cells of catchment, for finer levels to keep its course */
    double greatest; /* catchment, as a share of the algorithm's largest basin */
    int growing;     /* cells over which it reaches its width, from a spring */
} running = {
    .step = 0.25,
    .wavelength = 26,
    .shortest = 8,
    .swing = 0.1,
    .widest = 1.1,
    .wander = 0.0065,
    .wandering = 0.06,
    .settling = 0.03,
    .trailing = 0.013,
    .sunk = 0.03F,
    .least = 12,
    .greatest = 0.3,
    .growing = 6,
};

static const struct {
    double berth,
        opening; /* cells to keep from the stroke, and near its end the share of the way gone */
    float toll, luck; /* of a step over level ground, in the canvas's steep, and how much noise
                         varies any */
    int tries;        /* cells to search */
} onward = {
    .berth = 12,
    .opening = 0.7,
    .toll = 0.02F,
    .luck = 0.3F,
    .tries = 20000,
};

static struct spot spot_of_cell(int32_t cell, int width) {
    int row = cell / width;
    return (struct spot){cell % width, row};
}

/* A run of one river over land, from its source down. */
struct course {
    const struct canvas *canvas;
    int16_t index; /* of its shape */
    float catchment;
    int32_t *cells, *places; /* and for each cell of the canvas, where in those it may be */
    size_t count;
    struct spot last; /* that it passed through */
};

static bool holds(const struct course *course, int32_t cell) {
    size_t place = (size_t)course->places[cell];
    return place < course->count && course->cells[place] == cell;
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
    return MAX(lowest - running.sunk * canvas->steep, lowest / 2 + 1e-6F);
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
static size_t last_in_lake(const struct course *course, size_t place) {
    const struct marks *marks = course->canvas->marks;
    size_t last = course->count - 1;
    while (marks->roles[course->cells[last]] != ROLE_LAKE ||
           marks->bodies[course->cells[last]] != marks->bodies[course->cells[place]])
        last--;
    return last;
}

static void add_springs(const struct course *course) {
    const struct marks *marks = course->canvas->marks;
    bool has_lake = marks->roles[*course->cells] == ROLE_LAKE;
    size_t count = has_lake ? 1 : MIN(course->count - 1, (size_t)running.growing);
    marks->springs[*course->cells] += running.least;
    for (size_t i = 0; i < count; i++)
        marks->springs[course->cells[i]] +=
            course->catchment * (float)(2 * i + 1) / (float)(count * count);
}

/* Its last cell finds its own way on, unless it is the sea or another river. */
static void finish(struct course *course) {
    const struct canvas *canvas = course->canvas;
    struct marks *marks = canvas->marks;
    float level = INFINITY;
    for (size_t i = 0; i + 1 < course->count; i++) {
        bool in_lake = marks->roles[course->cells[i]] == ROLE_LAKE;
        if (in_lake && (i = last_in_lake(course, i)) + 1 == course->count)
            break;
        int32_t cell = course->cells[i];
        int way = way_between(canvas->level, cell, course->cells[i + 1]);
        if (in_lake) {
            level = marks->levels[cell];
            leave_lake(canvas, cell, way);
            continue;
        }
        marks->levels[cell] = level = MIN(level, ground_beside(canvas, cell));
        marks->roles[cell] = ROLE_RIVER;
        marks->ways[cell] = (int8_t)way;
    }
    if (course->count > 1)
        add_springs(course);
    course->count = 0;
}

static void add_cell(struct course *course, int32_t cell) {
    const struct canvas *canvas = course->canvas;
    enum role role = canvas->marks->roles[cell];
    bool is_end = !canvas_is_land(canvas, cell) || role == ROLE_RIVER;
    if (role == ROLE_FLAT && canvas->owners[cell] > course->index) {
        finish(course);
        return;
    }
    if (is_end && course->count == 0)
        return;
    /* A loop is cut off, and so is a corner, since a step may be diagonal. */
    if (holds(course, cell))
        course->count = (size_t)course->places[cell];
    else if (course->count > 1 &&
             way_between(canvas->level, course->cells[course->count - 2], cell) < WAY_NONE)
        course->count--;
    course->places[cell] = (int32_t)course->count;
    course->cells[course->count++] = cell;
    if (is_end)
        finish(course);
}

/* Puts the node of the cell under a place there, if that is the nearest yet to the cell's middle.
 */
static void pass_through(struct course *course, struct spot place) {
    const struct canvas *canvas = course->canvas;
    const struct level *level = canvas->level;
    struct cells one = {erosion_column(&canvas->landform->erosion, 0, (int64_t)floor(place.x)),
                        (int64_t)floor(place.y), 1, 1};
    if (!level_holds(level, cells_grown(one, canvas->landform->erosion.period ? 0 : 1))) {
        finish(course);
        return;
    }
    int32_t cell = (int32_t)cells_index(level->cells, one.x, one.y);
    float *x = &level->arrays[NODE_X][cell], *y = &level->arrays[NODE_Y][cell];
    float east = (float)(place.x - floor(place.x)) - 0.5F,
          south = (float)(place.y - floor(place.y)) - 0.5F;
    bool is_new = course->count == 0 || course->cells[course->count - 1] != cell;
    if (canvas_is_land(canvas, cell) &&
        (is_new ||
         east * east + south * south < (*x - 0.5F) * (*x - 0.5F) + (*y - 0.5F) * (*y - 0.5F))) {
        *x = 0.5F + CLAMP(east, -NODE_SPREAD, NODE_SPREAD);
        *y = 0.5F + CLAMP(south, -NODE_SPREAD, NODE_SPREAD);
    }
    if (is_new)
        add_cell(course, cell);
}

/* Whether a cell is far enough from the course for water there not to run back beside it. */
static bool is_clear(const struct course *course, int32_t cell) {
    int width = course->canvas->level->cells.width;
    struct spot spot = spot_of_cell(cell, width);
    double wanted =
        MIN(onward.berth,
            onward.opening *
                spot_distance(spot, spot_of_cell(course->cells[course->count - 1], width)));
    for (size_t i = 0; i < course->count; i += 3)
        if (spot_distance(spot, spot_of_cell(course->cells[i], width)) < wanted)
            return false;
    return !holds(course, cell) && course->canvas->marks->roles[cell] != ROLE_FLAT;
}

/* By Dijkstra's search, for the least digging. Returns where that ends, and fills `back`. */
static int32_t find_way_on(const struct course *course, float level, int8_t *back) {
    const struct canvas *canvas = course->canvas;
    const float *height = canvas->level->arrays[HEIGHT];
    struct heap heap = {SCRATCH_ARRAY(canvas->scratch, struct waiting, canvas->count + 1)};
    struct waiting at = {0, course->cells[course->count - 1]};
    back[at.cell] = WAY_NONE;
    for (int tries = 0; tries < onward.tries && height[at.cell] >= level; tries++) {
        for (int way = 0; way < WAY_NONE; way++) {
            int32_t cell = level_around(canvas->level, at.cell, way);
            if (back[cell] != WAY_UNDECIDED || !is_clear(course, cell))
                continue;
            float toll = MAX(height[cell] - level, 0.0F) + onward.toll * canvas->steep;
            float luck = 1 + onward.luck * CLAMP(canvas->noises[1][cell], -2.0F, 2.0F);
            back[cell] = (int8_t)(way ^ 4);
            heap_push(&heap,
                      (struct waiting){at.height + toll * luck * (way % 2 ? DIAGONAL : 1), cell});
        }
        if (heap.count == 0)
            break;
        at = heap_pop(&heap);
    }
    return at.cell;
}

/* A river that ends on land goes on until the ground is lower than it is. */
static void run_on(struct course *course) {
    const struct canvas *canvas = course->canvas;
    if (course->count < 2 || canvas->marks->roles[course->cells[course->count - 1]] == ROLE_LAKE)
        return;
    size_t mark = canvas->scratch->used, count = (size_t)canvas->count, steps = 0;
    float level = INFINITY;
    for (const int32_t *cell = course->cells; cell < course->cells + course->count; cell++)
        level = canvas->marks->roles[*cell] == ROLE_LAKE ? canvas->marks->levels[*cell]
                                                         : MIN(level, ground_beside(canvas, *cell));
    int8_t *back = memset(scratch_take(canvas->scratch, count), WAY_UNDECIDED, count);
    int32_t *way_on = SCRATCH_ARRAY(canvas->scratch, int32_t, count);
    for (int32_t cell = find_way_on(course, level, back); back[cell] != WAY_NONE;
         cell = level_around(canvas->level, cell, back[cell]))
        way_on[steps++] = cell;
    while (steps > 0 && course->count > 0)
        add_cell(course, way_on[--steps]);
    scratch_rewind(canvas->scratch, mark);
}

/* Three waves that never fall into step, from -1 to 1. */
static double meander(uint64_t luck, double turns) {
    return (exact_turn(turns + random_fraction(luck, 0)).y +
            exact_turn(0.61 * turns + random_fraction(luck, 1)).y +
            exact_turn(0.23 * turns + random_fraction(luck, 2)).y) /
           2;
}

struct walk {
    struct spot place;   /* trails the stroke, which rounds its corners */
    double gone, length; /* of the stroke */
    double wavelength, swing;
    double sheet; /* cells across */
    uint64_t luck;
};

static void walk_to(struct course *course, struct walk *walk, struct spot target) {
    struct spot was = walk->place,
                place = walk->place = spot_between(
                    was, target, MIN(running.step / (running.trailing * walk->sheet), 1));
    double moved = spot_distance(was, place) + 1e-9;
    double settled = CLAMP(
        MIN(walk->gone, walk->length - walk->gone) / (running.settling * walk->sheet), 0.0, 1.0);
    double out =
        settled * (walk->swing * meander(walk->luck, walk->gone / walk->wavelength) +
                   running.wander * walk->sheet *
                       meander(~walk->luck, walk->gone / (running.wandering * walk->sheet)));
    struct spot swung = {place.x - out * (place.y - was.y) / moved,
                         place.y + out * (place.x - was.x) / moved};
    /* A hairpin would swing it across more than one cell at once. */
    for (int steps = (int)(spot_distance(course->last, swung) / running.step) + 1; steps > 0;
         steps--) {
        course->last = spot_between(course->last, swung, 1.0 / steps);
        pass_through(course, course->last);
    }
    walk->gone += running.step;
}

static void lay(struct course *course, const struct shape *shape) {
    const struct landform *landform = course->canvas->landform;
    double extent = landform->world->extent * shape->per_metre,
           root = shape->radius / landform->erosion.river_width;
    double least = 4 * landform->erosion.least_river * shape->per_metre * shape->per_metre;
    double catchment =
        CLAMP(root * root, least,
              running.greatest * landform->world->algorithm->largest_basin * extent * extent);
    double natural = running.wavelength * landform->erosion.river_width * sqrt(catchment);
    struct walk walk = {course->last = shape_point(shape, 0),
                        0,
                        shape_length(shape),
                        MAX(natural, running.shortest),
                        MIN(running.swing * natural, running.widest),
                        landform->easel.sheet.width,
                        random_branch(landform->erosion.seed, -500 - course->index)};
    course->catchment = (float)catchment;
    for (size_t i = 0; i + 1 < shape->count; i++) {
        struct spot from = shape_point(shape, i), to = shape_point(shape, i + 1);
        for (int step = 1, steps = (int)ceil(spot_distance(from, to) / running.step); step <= steps;
             step++)
            walk_to(course, &walk, spot_between(from, to, (double)step / steps));
    }
    for (int step = 0; step < 4 * running.trailing * walk.sheet / running.step; step++)
        walk_to(course, &walk, shape_point(shape, shape->count - 1));
    run_on(course);
    finish(course);
}

void courses_lay(const struct canvas *canvas) {
    size_t mark = canvas->scratch->used, bytes = sizeof(int32_t) * (size_t)canvas->count;
    struct course course = {canvas, .cells = scratch_take(canvas->scratch, bytes),
                            .places = memset(scratch_take(canvas->scratch, bytes), 0, bytes)};
    for (size_t i = 0; i < guide_count(canvas->landform->easel.guide); i++) {
        struct shape shape = shape_at(canvas->landform, i);
        course.index = (int16_t)i;
        if (shape.kind == SHAPE_RIVER)
            lay(&course, &shape);
    }
    scratch_rewind(canvas->scratch, mark);
}
