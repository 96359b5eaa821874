/* The kinds of place that `center` can name, and what makes a good one. Constant. */
#pragma once

#include "terrain/world.h"

enum landmark {
    LANDMARK_MOUNTAINS,
    LANDMARK_COAST,
    LANDMARK_PLAINS,
    LANDMARK_LAND,
    LANDMARK_LAKE,
    LANDMARK_RIVER,
    LANDMARK_MOUTH,
    LANDMARK_FJORD,
    LANDMARK_ALPINE,
    LANDMARK_HILLS,
    LANDMARK_CANYONS,
    LANDMARK_BASINS,
    LANDMARK_DUNES,
    LANDMARK_VOLCANOES,
    LANDMARK_NONE
};

enum { LANDMARK_RADIUS = 5 }; /* samples around a candidate that count towards its score */

/* A sample that is at least LANDMARK_RADIUS inside a field. */
struct prospect {
    const struct world *world;
    const struct landmark_kind *kind;
    const struct field *field;
    ptrdiff_t at;
    double top; /* the highest ground seen so far */
};

struct landmark_kind {
    const char *name;
    /* Higher is better, and below 0 is not such a place at all, though it may lead to one. */
    double (*score)(const struct prospect *prospect);
    unsigned needs, likes; /* layers besides the elevation: that a world must have, and may */
    double good;           /* the share of such places, from the best, that `nth` draws from */
    double closest;        /* the last look's least spacing, in landmark_fine_spacing() */
    int landscape;         /* that it lies in, where the world has them */
    double relief;         /* how much that counts in a landscape */
    const char *remedy;    /* for a world that has none */
};

const struct landmark_kind *landmark_kind(enum landmark landmark);

/* Whether its worlds can have such a place. */
bool landmark_suits(enum landmark landmark, const struct algorithm *algorithm);

/* NULL past the last. */
const char *landmark_name_at(size_t index);

double landmark_fine_spacing(const struct world *world);
