#include "terrain/guide/courses.h"

#include "terrain/exact.h"
#include "terrain/guide/detour.h"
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
    double greatest; /* catchment, as a share of the algorithm's largest basin */
    float climb;     /* that it may be raised by to reach a lake, in the canvas's steep */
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
    .greatest = 0.3,
    .climb = 0.1F,
};

/* One river, as it goes along its stroke. */
struct walk {
    struct cell_chain *chain;
    int16_t index; /* of its shape */
    uint64_t luck;
    double wavelength, swing;
    double gone, length;            /* of the stroke */
    struct spot place;              /* trails the stroke, which rounds its corners */
    struct spot swung;              /* from that to one side */
    bool is_blocked;                /* by a flat */
    bool crosses[GUIDE_SHAPES_MAX]; /* each of those */
};

/* Or NOBODY, off the square. */
static int32_t cell_under(const struct canvas *canvas, struct spot place) {
    return (int32_t)erosion_root_cell(&canvas->landform->erosion, canvas->level->cells, place);
}

/* A river crosses only a flat that its stroke was drawn through afterwards. */
static bool is_barred(const struct walk *walk, int32_t cell) {
    const struct canvas *canvas = walk->chain->canvas;
    return canvas->holds[cell] != HOLD_NONE &&
           (canvas->owners[cell] == NOBODY || !walk->crosses[canvas->owners[cell]]);
}

/* A lake sinks to the river that runs into it. If its height was given, the river turns away. */
static void meet_lake(struct cell_chain *chain, int32_t cell) {
    const struct canvas *canvas = chain->canvas;
    const struct marks *marks = canvas->marks;
    if (chain->count == 0 || marks->roles[cell] != ROLE_LAKE ||
        marks->roles[chain_last(chain)] == ROLE_LAKE)
        return;
    float level = chain_level(chain);
    int32_t body = marks->bodies[cell];
    if (marks->levels[cell] < level + running.climb * canvas->steep)
        return;
    if (canvas->lakes[cell] == NOBODY ||
        shape_at(canvas->landform, (size_t)canvas->lakes[cell]).height > 0) {
        detour_onward(chain);
        return;
    }
    for (int32_t other = 0; other < canvas->count; other++)
        if (marks->roles[other] == ROLE_LAKE && marks->bodies[other] == body)
            marks->levels[other] = level * (1 - GRAIN * 0x1p12F);
}

/* The node goes to the place that is nearest the cell's middle. */
static void move_node(const struct level *level, int32_t cell, struct spot place, bool is_first) {
    float *x = &level->arrays[NODE_X][cell], *y = &level->arrays[NODE_Y][cell];
    float east = (float)(place.x - floor(place.x)) - 0.5F,
          south = (float)(place.y - floor(place.y)) - 0.5F;
    if (is_first ||
        east * east + south * south < (*x - 0.5F) * (*x - 0.5F) + (*y - 0.5F) * (*y - 0.5F)) {
        *x = 0.5F + CLAMP(east, -NODE_SPREAD, NODE_SPREAD);
        *y = 0.5F + CLAMP(south, -NODE_SPREAD, NODE_SPREAD);
    }
}

static void pass_through(struct walk *walk) {
    struct cell_chain *chain = walk->chain;
    int32_t cell = cell_under(chain->canvas, walk->swung);
    if (cell == NOBODY) {
        chain_finish(chain);
        return;
    }
    bool was_blocked = walk->is_blocked, is_new = chain->count == 0 || chain_last(chain) != cell;
    if ((walk->is_blocked = is_barred(walk, cell)))
        return;
    if (canvas_is_land(chain->canvas, cell))
        move_node(chain->canvas->level, cell, walk->swung, is_new);
    if (is_new && was_blocked && chain->count > 0) {
        detour_to(chain, cell);
    } else if (is_new) {
        meet_lake(chain, cell);
        chain_add(chain, cell);
    }
}

/* Three waves that never fall into step, from about -1 to 1. */
static double meander(uint64_t luck, double turns) {
    return (exact_turn(turns + random_fraction(luck, 0)).y +
            exact_turn(0.61 * turns + random_fraction(luck, 1)).y +
            exact_turn(0.23 * turns + random_fraction(luck, 2)).y) /
           2;
}

static void walk_to(struct walk *walk, struct spot target) {
    double sheet = walk->chain->canvas->landform->easel.sheet.width;
    struct spot was = walk->place;
    struct spot place = walk->place =
        spot_between(was, target, MIN(running.step / (running.trailing * sheet), 1));
    double settled =
        CLAMP(MIN(walk->gone, walk->length - walk->gone) / (running.settling * sheet), 0.0, 1.0);
    double out =
        walk->swing * meander(walk->luck, walk->gone / walk->wavelength) +
        running.wander * sheet * meander(~walk->luck, walk->gone / (running.wandering * sheet));
    out *= settled / (spot_distance(was, place) + 1e-9);
    struct spot swung = {place.x - out * (place.y - was.y), place.y + out * (place.x - was.x)};
    /* A hairpin would swing it across more than one cell at once. */
    for (int steps = (int)(spot_distance(walk->swung, swung) / running.step) + 1; steps > 0;
         steps--) {
        walk->swung = spot_between(walk->swung, swung, 1.0 / steps);
        pass_through(walk);
    }
    walk->gone += running.step;
}

/* The cells that a river of its width drains, but enough to be wet, and no more than the world has.
 */
static double catchment_of(const struct landform *landform, const struct shape *shape) {
    double extent = landform->world->extent * shape->per_metre,
           root = shape->radius / landform->erosion.river_width;
    double least = 4 * landform->erosion.least_river * shape->per_metre * shape->per_metre;
    return CLAMP(root * root, least,
                 running.greatest * landform->world->algorithm->largest_basin * extent * extent);
}

static void find_crossings(struct walk *walk, const struct shape *shape) {
    const struct canvas *canvas = walk->chain->canvas;
    for (size_t i = 0; i + 1 < shape->count; i++) {
        struct spot from = shape_point(shape, i), to = shape_point(shape, i + 1);
        for (int step = 0, steps = (int)ceil(spot_distance(from, to)) + 1; step <= steps; step++) {
            int32_t cell = cell_under(canvas, spot_between(from, to, (double)step / steps));
            if (cell != NOBODY && canvas->holds[cell] == HOLD_WITHIN &&
                canvas->owners[cell] != NOBODY)
                walk->crosses[canvas->owners[cell]] = canvas->owners[cell] < walk->index;
        }
    }
}

static void lay(struct cell_chain *chain, const struct shape *shape, int16_t index) {
    const struct landform *landform = chain->canvas->landform;
    chain->catchment = (float)catchment_of(landform, shape);
    double natural = running.wavelength * landform->erosion.river_width * sqrtf(chain->catchment);
    struct walk walk = {chain,
                        index,
                        random_branch(landform->erosion.seed, -500 - index),
                        MAX(natural, running.shortest),
                        MIN(running.swing * natural, running.widest),
                        .length = shape_length(shape),
                        .place = shape_point(shape, 0),
                        .swung = shape_point(shape, 0)};
    find_crossings(&walk, shape);
    for (size_t i = 0; i + 1 < shape->count; i++) {
        struct spot from = shape_point(shape, i), to = shape_point(shape, i + 1);
        for (int step = 1, steps = (int)ceil(spot_distance(from, to) / running.step); step <= steps;
             step++)
            walk_to(&walk, spot_between(from, to, (double)step / steps));
    }
    for (int step = 0; step < 4 * running.trailing * landform->easel.sheet.width / running.step;
         step++)
        walk_to(&walk, shape_point(shape, shape->count - 1));
    detour_onward(chain);
}

void courses_lay(const struct canvas *canvas) {
    size_t mark = canvas->scratch->used, bytes = sizeof(int32_t) * (size_t)canvas->count;
    struct cell_chain chain = {canvas, .cells = scratch_take(canvas->scratch, bytes),
                               .places = SCRATCH_ZEROS(canvas->scratch, int32_t, canvas->count)};
    for (size_t i = 0; i < guide_count(canvas->landform->easel.guide); i++) {
        struct shape shape = shape_at(canvas->landform, i);
        if (shape.kind == SHAPE_RIVER)
            lay(&chain, &shape, (int16_t)i);
    }
    scratch_rewind(canvas->scratch, mark);
}
