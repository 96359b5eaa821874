#include "terrain/landmark.h"

enum {
    FIRST_SIDE = 128, /* samples across the first look */
    CLOSER_SIDE = 33, /* and across each closer one */
    CLOSER = 4,       /* times finer than the last */
    RADIUS = 5,       /* samples around a candidate that count towards its score */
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

/* Higher is better, and below 0 is not such a place at all, though it may lead to one. */
static double score(const struct world *world, enum landmark landmark,
                    struct neighbourhood around) {
    double range = world->max_elevation - world->min_elevation;
    double relief = (around.highest - around.lowest) / range;
    switch (landmark) {
    case LANDMARK_MOUNTAINS:
        return 1 + (around.mean + around.centre - 2 * world->min_elevation) / range +
               (around.land == 1 ? 1.6 * relief : 0);
    case LANDMARK_COAST:
        /* Half land and half water, and with some shape to it. */
        return around.on_shore ? 1 - fabs(around.land - 0.5) + relief / 4
                               : -1 - fabs(around.centre) / range;
    default: /* All land, level, and low rather than high. */
        return around.centre > 0
                   ? 2 * around.land + 2 - relief -
                         fabs(around.mean) / MAX(range, fabs(world->max_elevation)) / 3
                   : -1 + around.centre / range;
    }
}

struct candidate {
    struct position position;
    double score;
};

static bool look(const struct world *world, enum landmark landmark, const struct window *window,
                 const struct workspace *workspace, struct candidate *best) {
    size_t mark = workspace->scratch->used;
    struct field field = {*window, LAYER_BIT(LAYER_ELEVATION)};
    if (!world_fill(world, &field, workspace))
        return false;
    const float *samples = field.samples[LAYER_ELEVATION];
    best->score = -INFINITY;
    for (int j = RADIUS; j < window->height - RADIUS; j++) {
        for (int i = RADIUS; i < window->width - RADIUS; i++) {
            double merit =
                score(world, landmark, survey(&samples[j * window->width + i], window->width));
            /* A coast or a plain in the middle rows wins a tie, since a planet's poles are ice. */
            double poleward = 2 * window_y(window, j) / world->extent - 1;
            if (merit > 0 && landmark != LANDMARK_MOUNTAINS)
                merit *= 1 - 0.08 * MIN(poleward * poleward, 1);
            if (merit > best->score)
                *best = (struct candidate){{window_x(window, i), window_y(window, j)}, merit};
        }
    }
    scratch_rewind(workspace->scratch, mark);
    return true;
}

static double finest_spacing(const struct world *world) {
    return CLAMP(world->extent / 65536, WINDOW_MIN_SPACING, 16);
}

static bool search(const struct world *world, enum landmark landmark, double side,
                   const struct workspace *workspace, struct candidate *best) {
    double spacing = side / FIRST_SIDE;
    struct window window = window_at(spacing / 2, spacing / 2, spacing, FIRST_SIDE, FIRST_SIDE);
    while (look(world, landmark, &window, workspace, best)) {
        /* The very flattest spot of a plain would be a river's bed. */
        double finest = landmark == LANDMARK_PLAINS ? side / 1024 : finest_spacing(world);
        if (window.spacing / CLOSER < finest)
            return true;
        window = window_around(best->position.x, best->position.y, window.spacing / CLOSER,
                               CLOSER_SIDE, CLOSER_SIDE);
    }
    return false;
}

bool landmark_find(const struct world *world, enum landmark landmark,
                   const struct workspace *workspace, struct position *found, struct error *error) {
    struct candidate best;
    for (int square = 0; square < SQUARES; square++) {
        if (!search(world, landmark, ldexp(world->extent, 3 * square), workspace, &best))
            return error_no_memory(error);
        *found = best.position;
        if (best.score >= 0)
            return true;
    }
    return error_invalid(error, "center",
                         "this world has no %s near its origin; give center as X,Y, or change "
                         "min_elevation and max_elevation",
                         landmark == LANDMARK_COAST ? "coast" : "dry land");
}

double landmark_cost(const struct world *world) {
    struct window window = window_at(0, 0, finest_spacing(world), FIRST_SIDE, FIRST_SIDE);
    struct cost cost = world->algorithm->cost(world, &window);
    return 8 * cost.fill + cost.setup + 0.005;
}
