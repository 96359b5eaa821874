/* What an algorithm provides. Adding one is a file that defines this table, and a line in
 * algorithm.c.
 *
 * Every algorithm keeps the same promises, which tests/api/test_properties.py checks for each:
 *  - A sample depends on the world, its position and the spacing alone, to the last bit. So no
 *    libm function that may round differently elsewhere (sin, exp, pow) feeds an elevation.
 *  - Detail finer than the spacing can show is left out.
 *  - Elevations stay inside the world's range without being clipped to it.
 *
 * The functions run on many threads at once and keep no state outside the workspace.
 */
#pragma once

#include "base/field.h"
#include "base/memo.h"
#include "base/scratch.h"
#include "params/settings.h"

struct landform;
struct world;

/* Both are the calling thread's. */
struct workspace {
    struct scratch *scratch;
    struct memos *memos;
};

/* Estimated CPU seconds on an ordinary server core. */
struct cost {
    double fill;
    double setup; /* for memos that the world's other windows nearby reuse */
};

/* Of two fills in one place, which share their memos. */
static inline struct cost cost_sum(struct cost a, struct cost b) {
    return (struct cost){a.fill + b.fill, MAX(a.setup, b.setup)};
}

/* Writes some of a field's layers, row by row. False for lack of memory, or if a memo was put off.
 */
typedef bool field_fill(const struct world *world, const struct field *field,
                        const struct workspace *workspace);

/* Writes those of a field's layers that have this rule, which the algorithm does not make. `inputs`
 * has the layers that their entries in layers.c list, with at least the apron that they ask for. */
typedef void layer_rule(const struct world *world, const struct field *inputs,
                        const struct field *field, struct scratch *scratch);

struct algorithm {
    const char *name;
    const char *description;
    int revision; /* goes up with any change to a released algorithm's output */
    /* The first revision that gave a world the bits that it has now. NULL for this one. */
    int (*same_since)(const struct world *world);
    struct param_table params;

    double extent, min_elevation, max_elevation; /* this algorithm's defaults */
    double least_extent, most_extent;            /* 0 unless it allows less than others do */
    bool heights_follow_extent;                  /* a smaller world is lower by default */
    bool fixed_coast; /* land and sea are scaled separately, so the range must include 0 */

    /* Writes a default range that follows its own parameters. May be NULL. */
    bool (*suit_range)(struct world *world, double *min, double *max, struct error *error);

    /* Derives the defaults that depend on other values, and checks values against each other. */
    bool (*settle)(struct world *world, struct error *error);

    unsigned layers;  /* a bit for each that it makes itself; elevation is always one */
    field_fill *fill; /* writes those of them that a field has, so that they can share their work */
    double largest_basin; /* about the most flow there can be, as a share of an `extent` square */

    int fewest_with_flow; /* samples along a square; a coarser window has no flow */

    bool relief_follows_height; /* low ground is smoother than high ground */
    bool is_planet;             /* tile 0/0/0 is a globe, which repeats from west to east */
    bool works_on_apron;        /* a window costs as if it were some tens of samples larger */
    bool memos_by_square;       /* each `extent` square has a setup cost of its own */

    /* °C at the level of the sea, `y` metres south. NULL if that is the same everywhere. */
    double (*sea_temperature)(const struct world *world, double y);

    /* For the functions in eroded/, if it uses them. */
    struct landform (*landform)(const struct world *world);

    /* The usual metres from trough to peak of the detail that spacing `fine` shows and spacing
     * `coarse` leaves out. Pictures scale local relief by it. */
    double (*relief)(const struct world *world, double fine, double coarse);

    /* The cost of filling the dearest of `layers` alone. */
    struct cost (*cost)(const struct world *world, const struct window *window, unsigned layers);
};

/* NULL past the last. The first is the default. */
const struct algorithm *algorithm_at(size_t index);
