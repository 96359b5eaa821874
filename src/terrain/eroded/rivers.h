/* A level's rivers as curves. Stateless; a list of bends is in the scratch. */
#pragma once

#include "terrain/eroded/level.h"
#include "terrain/eroded/spot.h"

/* The bend around a cell's downstream node, from the middle of one step to the middle of the next:
 * a quadratic B-spline. So it ends where the next cell's begins. At the sea the last two nodes are
 * one, and it runs straight in. */
struct bend {
    struct spot
        nodes[3]; /* in cells from the world's origin: its own, and the next two downstream */
    float area, next_area; /* cells that drain through the first two; 0 at sea */
};

struct bends {
    const struct bend *items;
    size_t count;
};

enum {
    BEND_STEPS = 2,                         /* downstream, that are read to find a bend */
    BEND_REACH_HALVES = 2 * BEND_STEPS - 1, /* the half cells that it runs beyond its own cell */
};

/* The bends of those of `cells` that drain at least `least` and less than `most`, row by row. The
 * level must be right for BEND_STEPS around them. */
struct bends rivers_find(const struct level *level, struct cells cells, double least, double most,
                         struct scratch *scratch);

/* A place on the curve through a bend's nodes, in whatever unit they are. `t` runs from 0 to 1. */
static inline struct spot bend_spot(const struct spot nodes[3], double t) {
    struct spot a = nodes[0], b = nodes[1], c = nodes[2];
    double before = (1 - t) * (1 - t) / 2, after = t * t / 2;
    return (struct spot){b.x + before * (a.x - b.x) + after * (c.x - b.x),
                         b.y + before * (a.y - b.y) + after * (c.y - b.y)};
}

/* The half-width, in cells, from which a river is wide. */
#define RIVER_WIDE 1.5

/* The catchment at which it is, if its half-width is `per_root` times the catchment's root. */
static inline double rivers_wide_area(double per_root) {
    return RIVER_WIDE * RIVER_WIDE / (per_root * per_root);
}
