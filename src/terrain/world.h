/* A world: an algorithm with all its parameters resolved.
 *
 * It starts zeroed, owns its settings until world_clear(), and is read-only once read.
 */
#pragma once

#include "terrain/algorithm.h"

#define EXTENT_MAX 1e9
#define ELEVATION_MAX 1e5 /* above or below the sea */

struct world {
    const struct algorithm *algorithm;
    struct settings common; /* world_params */
    struct settings own;    /* the algorithm's */
    uint64_t seed;
    struct key key; /* of all that decides its samples */
    double extent, min_elevation, max_elevation;
    double usual_max;     /* what max_elevation is by default */
    double guide_seconds; /* estimated, to draw its guide */
    size_t unpacked;      /* bytes of a picture that were checked for it */
    bool is_revisited;    /* the same ground will be asked for again, and is small enough to keep */
};

/* As a share of its farther end. Much less, and float32 metres could not tell samples apart. */
#define WORLD_LEAST_RANGE 1e-3

extern const struct param_table world_params;

bool world_read(struct world *world, struct args *args, struct error *error);
void world_clear(struct world *world);

/* About the bytes that reading it took and left. */
size_t world_weight(const struct world *world);

/* The last zoom whose 256-pixel tiles have a spacing of 1 cm or more. */
int world_deepest_zoom(const struct world *world);
