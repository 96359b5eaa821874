/* `world=TOKEN`: the World group and the algorithm's parameters in URL-safe letters. Stateless.
 *
 * Users store tokens, so each starts with its format's version. Version 1 goes on with base64url,
 * unpadded, of a zlib stream of a JSON object of the parameters, apart from `base`. In that, each
 * shape of a guide has for its `points` one flat list: the steps east and south from each point to
 * the next, starting from (0, 0), in the units that guide_grid() gives.
 */
#pragma once

#include "terrain/world.h"

/* With this many, a tile's URL is still short enough to be served. */
enum { TOKEN_MAX = 30000 };

extern const struct param_table token_params;

/* A new reference to a string, or NULL for lack of memory. */
json_t *token_of(const struct world *world);

/* If the arguments have a token that has not been applied yet, adds its values as a new tier. */
bool token_apply(struct args *args, struct error *error);
