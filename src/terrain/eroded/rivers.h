/* A level's rivers as curves. Stateless; a list of bends is in the scratch. */
#pragma once

#include "terrain/eroded/erosion.h"
#include "terrain/eroded/level.h"
#include "terrain/eroded/spot.h"

/* The bend around a cell's downstream node, from the middle of one step to the middle of the next:
 * a quadratic B-spline. So it ends where the next cell's begins. In still water the last two nodes
 * are one, and it runs straight in. */
struct bend {
    struct spot
        nodes[3]; /* in cells from the world's origin: its own, and the next two downstream */
    float discharge, next_discharge; /* of the first two; 0 in still water */
    float height, area;
    int64_t column, row; /* of its own cell */
    enum landscape landscape;
};

struct bends {
    const struct bend *items;
    size_t count;
};

enum {
    BEND_STEPS = 2,                         /* downstream, that are read to find a bend */
    BEND_REACH_HALVES = 2 * BEND_STEPS - 1, /* the half cells that it runs beyond its own cell */
};

/* The bends of those of `cells` whose DISCHARGE or AREA is at least `least` and less than `most`,
 * row by row. The level must be right for BEND_STEPS around them. */
struct bends rivers_find(const struct level *level, struct cells cells, enum level_array array,
                         double least, double most, struct scratch *scratch);

/* A place on the curve through a bend's nodes, in whatever unit they are. `t` runs from 0 to 1. */
static inline struct spot bend_spot(const struct spot nodes[3], double t) {
    struct spot a = nodes[0], b = nodes[1], c = nodes[2];
    double before = (1 - t) * (1 - t) / 2, after = t * t / 2;
    return (struct spot){b.x + before * (a.x - b.x) + after * (c.x - b.x),
                         b.y + before * (a.y - b.y) + after * (c.y - b.y)};
}

/* The half-widths, in cells, from which a river meanders, and from which it is wide. */
#define RIVER_MEANDERING 0.07
#define RIVER_WIDE 1.5

/* The discharge of a river with some half-width in cells. */
static inline double rivers_discharge(const struct erosion *erosion, double radius) {
    return radius * radius / (erosion->river_width * erosion->river_width);
}
