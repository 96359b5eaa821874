/* A position in the plane, in whatever unit its holder says. A plain value. */
#pragma once

#include <math.h>

struct spot {
    double x, y;
};

static inline double spot_distance(struct spot a, struct spot b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static inline struct spot spot_between(struct spot a, struct spot b, double share) {
    return (struct spot){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}
