#include "terrain/landmark.h"

#include "base/samples.h"
#include "terrain/layers.h"
#include "terrain/water_marks.h"

enum {
    FIRST_SIDE = 128, /* samples across the first look */
    CLOSER_SIDE = 33, /* and across each closer one */
    CLOSER = 4,       /* times finer than the last */
    RADIUS = 5,       /* samples around a candidate that count towards its score */
    CLIMB = 256,      /* fine spacings, below which a search for mountains only climbs */
    SQUARES = 4,      /* of `extent`, each 8 times wider, to try before giving up */
};

struct neighbourhood {
    double centre, mean, lowest, highest;
    double land;   /* share */
    bool on_shore; /* land, with water beside it */
};

static struct neighbourhood survey(const float *at, int stride) {
    struct neighbourhood around = {.centre = *at, .lowest = *at, .highest = *at};
    for (int dy = -RADIUS; dy <= RADIUS; dy++) {
        for (int dx = -RADIUS; dx <= RADIUS; dx++) {
            double elevation = at[dy * stride + dx];
            around.mean += elevation;
            around.land += elevation > 0;
            around.lowest = MIN(around.lowest, elevation);
            around.highest = MAX(around.highest, elevation);
        }
    }
    around.mean /= (2 * RADIUS + 1) * (2 * RADIUS + 1);
    around.land /= (2 * RADIUS + 1) * (2 * RADIUS + 1);
    around.on_shore = *at > 0 && (at[-1] <= 0 || at[1] <= 0 || at[-stride] <= 0 || at[stride] <= 0);
    return around;
}

static double fine_spacing(const struct world *world) {
    return CLAMP(world->extent / 65536, WINDOW_MIN_SPACING, 16);
}

/* What height counts against a plain: a little, until it is a plateau half way to the `top`. */
static double loftiness(const struct world *world, double elevation, double top) {
    double range = world->max_elevation - world->min_elevation;
    double bottom = MAX(world->min_elevation, 0);
    double plateau = 2 * (elevation - bottom) / (top - bottom + 1e-9) - 1;
    return fabs(elevation) / MAX(range, fabs(world->max_elevation)) / 3 + CLAMP(plateau, 0, 1);
}

/* Higher is better, and below 0 is not such a place at all, though it may lead to one. */
static double score(const struct world *world, enum landmark landmark, double spacing, double top,
                    struct neighbourhood around) {
    double range = world->max_elevation - world->min_elevation;
    double relief = (around.highest - around.lowest) / range;
    switch (landmark) {
    case LANDMARK_MOUNTAINS:
        /* The most relief is on a flank, so the last looks only climb, to a summit with a view. */
        return 1 + (around.mean + around.centre - 2 * world->min_elevation) / range +
               (around.land == 1 && spacing >= CLIMB * fine_spacing(world) ? relief : 0);
    case LANDMARK_COAST:
        /* Half land and half water, and with some shape to it. */
        return around.on_shore ? 1 - fabs(around.land - 0.5) + relief / 4
                               : -1 - fabs(around.centre) / range;
    default: /* All land, level, and low. */
        return around.centre > 0 ? 2 * around.land + 3 - relief - loftiness(world, around.mean, top)
                                 : -1 + around.centre / range;
    }
}

static bool is_water(enum landmark landmark) {
    return landmark >= LANDMARK_LAKE;
}

static unsigned layers_for(enum landmark landmark) {
    return is_water(landmark) ? WATER_MARK_LAYERS : LAYER_BIT(LAYER_ELEVATION);
}

struct candidate {
    struct position position;
    double score;
    double top; /* the highest ground seen on the way */
};

static bool look(const struct world *world, enum landmark landmark, const struct window *window,
                 const struct workspace *workspace, struct candidate *best) {
    size_t mark = workspace->scratch->used;
    struct field field = {*window, layers_for(landmark), .flat_inland = true};
    if (!layers_fill(world, &field, workspace))
        return false;
    const float *samples = field.samples[LAYER_ELEVATION];
    struct bounds seen = SIMD(samples_bounds, samples, window_samples(window));
    best->top = MAX(best->top, seen.highest);
    best->score = -INFINITY;
    for (int j = RADIUS; j < window->height - RADIUS; j++) {
        for (int i = RADIUS; i < window->width - RADIUS; i++) {
            ptrdiff_t at = (ptrdiff_t)j * window->width + i;
            double merit = is_water(landmark) ? water_mark_score(world, landmark, &field, at)
                                              : score(world, landmark, window->spacing, best->top,
                                                      survey(&samples[at], window->width));
            /* A coast or a plain in the middle rows wins a tie, since a planet's poles are ice. */
            double poleward = 2 * window_y(window, j) / world->extent - 1;
            if (merit > 0 && landmark != LANDMARK_MOUNTAINS)
                merit *= 1 - 0.08 * MIN(poleward * poleward, 1);
            if (merit > best->score) {
                best->position = (struct position){window_x(window, i), window_y(window, j)};
                best->score = merit;
            }
        }
    }
    scratch_rewind(workspace->scratch, mark);
    return true;
}

static double last_spacing(const struct world *world, enum landmark landmark, double side) {
    switch (landmark) {
    case LANDMARK_MOUNTAINS: /* near enough to the top that someone there can see over it */
        return MAX(fine_spacing(world) / 16, WINDOW_MIN_SPACING);
    case LANDMARK_PLAINS: /* The very flattest spot of a plain would be a river's bed. */
        return side / 1024;
    default:
        return fine_spacing(world);
    }
}

static bool search(const struct world *world, enum landmark landmark, double side,
                   const struct workspace *workspace, struct candidate *best) {
    /* Small lakes appear late, and an estuary moves a mouth a long way. */
    int wider = is_water(landmark) ? 2 : 1, first = wider * FIRST_SIDE;
    int closer = wider * (CLOSER_SIDE - 1) + 1;
    double spacing = side / first;
    struct window window = window_at(spacing / 2, spacing / 2, spacing, first, first);
    while (look(world, landmark, &window, workspace, best)) {
        if (window.spacing / CLOSER < last_spacing(world, landmark, side))
            return true;
        window = window_around(best->position.x, best->position.y, window.spacing / CLOSER, closer,
                               closer);
    }
    return false;
}

struct quest {
    const struct world *world;
    enum landmark landmark;
    const struct workspace *workspace;
};

/* The memo is the best candidate, even if that is no such place. */
static struct blob *search_ever_wider(const void *context) {
    const struct quest *quest = context;
    struct candidate best = {.score = -1};
    for (int square = 0; square < (is_water(quest->landmark) ? 1 : SQUARES) && best.score < 0;
         square++)
        if (!search(quest->world, quest->landmark, ldexp(quest->world->extent, 3 * square),
                    quest->workspace, &best))
            return NULL;
    struct blob *memo = NULL;
    blob_append(&memo, &best, sizeof best);
    return memo;
}

bool landmark_find(const struct world *world, enum landmark landmark,
                   const struct workspace *workspace, struct position *found, struct error *error) {
    if (layers_for(landmark) & ~layers_of(world->algorithm))
        return error_invalid(
            error, "center",
            "%s has no rivers or lakes; use an eroded algorithm, such as continents",
            world->algorithm->name);
    struct key key = KEY_WITHIN(&world->key, "landmark", landmark);
    struct blob *memo = memo_get(workspace->memos, &key, MEMO_SLOW, search_ever_wider,
                                 &(struct quest){world, landmark, workspace});
    if (!memo)
        return error_no_memory(error);
    struct candidate best = *(const struct candidate *)memo->bytes;
    blob_release(memo);
    *found = best.position;
    if (best.score >= 0)
        return true;
    if (is_water(landmark))
        return error_invalid(error, "center",
                             "found no %s in this world; give center as X,Y, or raise %s",
                             landmark == LANDMARK_LAKE ? "lake" : "river",
                             landmark == LANDMARK_LAKE ? "lakes" : "raininess");
    return error_invalid(
        error, "center", "this world has no %s near its origin; give center as X,Y, or change %s",
        landmark == LANDMARK_COAST ? "coast" : "dry land",
        world->algorithm->fixed_coast ? "land or the seed" : "min_elevation and max_elevation");
}

double landmark_cost(const struct world *world, enum landmark landmark) {
    struct window window = window_at(0, 0, fine_spacing(world), FIRST_SIDE, FIRST_SIDE);
    struct cost cost = world->algorithm->cost(world, &window, layers_for(landmark));
    return 8 * cost.fill + cost.setup + 0.005;
}
