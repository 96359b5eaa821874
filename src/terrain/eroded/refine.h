/* Makes a level from its parent by running the steps in steps/table_simd.c, and adds up the halos
 * that they declare. A refiner belongs to one thread, and its memory is scratch. */
#pragma once

#include "terrain/eroded/steps/table.h"

/* The cells to work on so that `wanted` come out right. */
struct cells refine_extent(const struct erosion *erosion, int depth, struct cells wanted,
                           enum detail detail);

/* Makes an extent of a level in the scratch, from a parent that is right in step_parent_cells().
 * `depth` counts from the root's 0. */
struct level refine_level(const struct erosion *erosion, int depth, const struct level *parent,
                          enum detail detail, struct cells extent, struct scratch *scratch);

/* What the steps so far have promised. */
struct halos {
    unsigned written;       /* a BIT() for each array that holds anything */
    int rings[STEP_ARRAYS]; /* at the edge of each that may be wrong */
};

/* The most rings of some arrays, given as BIT()s. */
int halos_worst(const struct halos *halos, unsigned arrays);

/* The same as refine_level(), a step at a time, for whoever wants to look in between. */
struct refiner {
    struct refinement work;
    struct halos halos;
    size_t next_row;
    size_t kept; /* the scratch up to this mark holds the level */
};

struct refiner refiner_start(const struct erosion *erosion, int depth, const struct level *parent,
                             enum detail detail, struct cells extent, struct scratch *scratch);

/* Runs the next step that applies, and returns its row. NULL when none is left. */
const struct step_row *refiner_advance(struct refiner *refiner);

/* One of the STEP_ARRAYS. */
const float *refiner_array(const struct refiner *refiner, int array);
