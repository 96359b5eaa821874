/* The layers that a world has, and the way into terrain/ for their samples.
 *
 * An algorithm makes some layers itself. Any other comes from the rule in its entry here, so it
 * works for every algorithm that has the rule's inputs. Stateless.
 */
#pragma once

#include "base/samples.h"
#include "terrain/world.h"

struct layer_info {
    const char *name; /* NULL if only pictures use it */
    const char *description, *unit;
    const char *const *classes; /* the names of its whole numbers, ending in NULL; or NULL */
    struct interval range;      /* in any world */
    struct interval (*world_range)(const struct world *world); /* NULL if it is that in all */

    layer_rule *rule; /* NULL if only an algorithm can make it */
    unsigned inputs;  /* the layers that the rule reads, which all come before this one */
    unsigned hints;   /* and those that it reads if the world has them */
    int apron;        /* how many samples beyond the window it reads them */
    double cost;      /* of the rule: estimated nanoseconds for a sample */
};

const struct layer_info *layer_info(enum layer layer);

/* The layers that have names, in order. LAYER_COUNT past the last. */
enum layer layer_offered(size_t index);

/* The least and the most that a layer can be. */
struct interval layer_range(enum layer layer, const struct world *world);

/* Refuses a layer that this world does not have, naming the algorithms that do. */
bool layer_check(enum layer layer, const struct world *world, struct error *error);

/* Whether a world with rivers shows any at a spacing. */
static inline bool layers_have_flow(const struct world *world, double spacing) {
    return spacing * world->algorithm->fewest_with_flow <= world->extent;
}

/* Refuses a spacing at which one of some layers would be empty. */
bool layers_check_spacing(const struct world *world, unsigned layers, double spacing,
                          struct error *error);

/* A bit for each layer that its worlds have. */
unsigned layers_of(const struct algorithm *algorithm);

/* Fills a field. Samples that it has no memory for yet go in the scratch, and are all that is left
 * there. False for lack of memory, or if a memo was put off. */
bool layers_fill(const struct world *world, struct field *field, const struct workspace *workspace);

struct cost layers_cost(const struct world *world, const struct field *field);
