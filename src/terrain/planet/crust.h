/* The crust of a planet along one row of a web map: its plates, and the noises laid over them. Each
 * row of `extent` squares is another planet. A row's arrays are in the scratch. */
#pragma once

#include "terrain/planet/plates.h"
#include "terrain/world.h"

/* This share of a square, at its top and at its bottom, is always sea. */
#define POLAR_SEA 0.012

enum crust_noise {
    NOISE_CRUST, /* continents */
    NOISE_ISLES, /* what makes a chain of an arc, and massifs of a range */
    NOISE_UPLANDS,
    NOISE_BELTS, /* worn ranges follow the lines where it is 0 */
    NOISE_ROCK,  /* what kind that is */
    CRUST_NOISES,
};

struct crust_row {
    struct tectonics *tectonics;
    float *noises[CRUST_NOISES];
    float *level; /* land is where this is above the sea's */
};

/* Keeps the plates from one row to the next. Set the first three. */
struct crust {
    const struct world *world;
    struct scratch *scratch;
    float scatter; /* the parameter */
    bool has_plates;
    int64_t planet;
    struct plates plates;
};

struct crust_row crust_row_of(struct crust *crust, const struct window *window, int row);

/* The level of the sea that leaves a share of tile 0/0/0 dry. The other planets share it. False
 * only for lack of memory. */
bool crust_sea_level(struct crust crust, double land, struct memos *memos, float *level);
