/* A world: an algorithm with all its parameters resolved. The way into terrain/ from above.
 *
 * A plain value that owns nothing, and is read-only once read.
 */
#pragma once

#include "terrain/algorithm.h"

enum { SEED_MAX = 1024 };

struct world {
    const struct algorithm *algorithm;
    struct settings common; /* world_params */
    struct settings own;    /* the algorithm's */
    char seed_text[SEED_MAX + 1];
    uint64_t seed;
    double extent, min_elevation, max_elevation;
};

extern const struct param_table world_params;

bool world_read(struct world *world, struct args *args, struct error *error);
void world_add_to_key(const struct world *world, struct key *key);

/* Puts the resolved parameters into an object, as json_put() does. */
void world_add_to_json(const struct world *world, json_t **object);

/* Refuses a layer that this world does not have, naming the algorithms that do. */
bool world_check_layer(const struct world *world, enum layer layer, struct error *error);

/* The least and the most that a layer can be. */
void world_layer_range(const struct world *world, enum layer layer, double *min, double *max);

/* Gives a field its samples, which are all that it leaves in the scratch. False only for lack of
 * memory. */
bool world_fill(const struct world *world, struct field *field, const struct workspace *workspace);

struct cost world_cost(const struct world *world, const struct field *field);

/* A bit for each layer that it has. */
unsigned world_layers(const struct world *world);

/* The last zoom whose 256-pixel tiles have a spacing of 1 cm or more. */
int world_deepest_zoom(const struct world *world);
