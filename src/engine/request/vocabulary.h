/* Every parameter name that any request takes, for explaining the ones that do not fit.
 *
 * Stateless.
 */
#pragma once

#include "render/picture.h"
#include "terrain/world.h"

/* What a batch entry takes besides its route's parameters. */
enum { ENTRY_PATH, ENTRY_NAME, ENTRY_COLUMNS, ENTRY_ROWS };
extern const struct param_table entry_params;

/* Refuses a name that no request takes, and suggests the nearest that one does. */
bool vocabulary_check(const struct args *args, struct error *error);

/* Says where a known name belongs, since it is not meant for this request. Returns false. */
bool vocabulary_misplaced(const char *name, const struct world *world,
                          const struct picture *picture, struct error *error);
