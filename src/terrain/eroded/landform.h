/* What tells one eroded world from another: its shape before erosion, its climate, and how it
 * erodes. Each `extent` square has open sea all round, or else at its top and bottom with its sides
 * joined, so that its rivers can be worked out alone. A plain value that borrows its world.
 */
#pragma once

#include "terrain/eroded/erosion.h"
#include "terrain/eroded/level.h"
#include "terrain/exact.h"
#include "terrain/world.h"

/* Fewer samples than this along a square would need many squares for few samples. They get the
 * shape as it is before any simulation. */
enum { FEWEST_SIMULATED = 64 };

struct landform;
struct marks;

/* The ground before any simulation. It borrows its arrays, which are as in level.h. */
struct land_shape {
    float *shore, *height, *steepness, *across;
    int32_t *kinds;
};

struct climate {
    double wetness; /* multiplies all rain */
    double drying;  /* humidity lost in crossing a whole square of flat land */
    double shadow;  /* and in climbing to max_elevation */
    /* Multiplies the rain, from the north of a square at 0 to its south at 1. May be NULL. */
    double (*by_latitude)(double south);
    /* Suits the root's landscapes and its moisture to each other. May be NULL. */
    void (*weather)(const struct landform *landform, const struct level *level, float *moisture);
};

/* What a guide needs to know of the world that it is drawn on. */
struct easel {
    const struct value *guide; /* borrowed; it may have no shapes */
    struct cells sheet;        /* the root's cells that can be drawn on */
    double shore_slope;        /* of SHORE, from cell to cell across a coast */
    double lowland;            /* the height of a plain far inland */
    int carving_levels;        /* by which a coarser pyramid gives the root its valleys, or 0 */
    bool carves_all;           /* and not only what is drawn */
    bool is_draft; /* it is that coarser pyramid, and leaves small things to the finer */
    bool runs_on;  /* a shape that reaches the sheet's edge goes on beyond it */
};

struct landform {
    const struct world *world;
    int root_side; /* cells along a square at the pyramid's root */
    int origin;    /* the column and the row at which the first square starts */
    double rim;    /* this share of a square's side, at each open edge, is always sea */
    struct erosion erosion;
    struct climate climate;
    double shelf;         /* how far below 0 SHORE is at the edge of the shallows */
    double incision;      /* how far the root's rivers cut towards their own profile, from 0 to 1 */
    double river_fall;    /* the most that one falls in a step, times the cells that it drains */
    double largest_basin; /* cells, beyond which a river gives way to its neighbours */
    double root_lakes;    /* the chance of a lake, as in `erosion`, at the root */
    int root_lake_reach;  /* and the most cells that one reaches from its sill */
    double least_fall; /* from cell to cell, where the root's hollows are cut open; 0 fills them */
    struct easel easel;
    double square_seconds; /* estimated, to make the root of one square */

    /* At any spacing. False for lack of memory, or if a memo was put off. */
    bool (*shape)(const struct world *world, const struct window *window,
                  const struct workspace *workspace, const struct land_shape *shape);

    /* These may be NULL. The first reworks a whole square of the root before it is drained, and
     * leaves it one sea. It is false for lack of memory, or if a memo was put off. The second may
     * then change heights, if it keeps their order. */
    bool (*sculpt)(const struct landform *landform, const struct workspace *workspace,
                   const struct level *level, struct marks *marks);
    void (*correct)(const struct landform *landform, const struct level *level,
                    const struct marks *marks, struct drainage drainage, struct scratch *scratch);

    /* A reference to a memo for erosion.fine, if that has levels. NULL for lack of memory. */
    struct blob *(*fine_memo)(const struct landform *landform, const struct workspace *workspace);
};

/* The first column or row of the square that holds another. */
static inline int64_t landform_square(const struct landform *landform, int64_t cell) {
    return ((cell - landform->origin) & -(int64_t)landform->root_side) + landform->origin;
}

/* Whether a level is the first square, which is the one that a guide or a base changes. */
static inline bool landform_is_home(const struct landform *landform, const struct level *level) {
    return cells_count(cells_shared(level->cells, landform->easel.sheet)) > 0;
}

static inline bool landform_is_simulated(const struct landform *landform, double spacing) {
    return spacing <= landform->world->extent / FEWEST_SIMULATED;
}

/* Cells and spacings within this ratio are near: just over the square root of 2. */
#define NEAREST_LEVEL 1.42

/* The level whose cells are nearest the spacing. From the root down, a tile's pixels are exactly
 * its cells. */
int landform_depth(const struct landform *landform, double spacing);

struct land_shape shape_in_scratch(size_t count, struct scratch *scratch);

/* With heights of 0 at sea. Leaves the scratch as it was. False for lack of memory, or if a memo
 * was put off. */
bool landform_shape(const struct landform *landform, const struct window *window,
                    const struct workspace *workspace, const struct land_shape *shape);

struct noise {
    int branch;      /* of the world's seed */
    double features; /* along a square */
    double gain;
};

/* Simplex noise from -1 to 1, in the scratch. */
float *landform_noise(const struct world *world, struct noise noise, const struct window *window,
                      struct scratch *scratch);

/* From -1 at one edge of its square to 1 at the other. */
static inline double landform_across(double metres, double extent) {
    double squares = metres / extent;
    return 2 * (squares - floor(squares)) - 1;
}
