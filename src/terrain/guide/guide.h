/* Draws a guide on an eroded world. Stateless.
 *
 * The shapes change the first square's root before it is drained, so rivers and erosion respond to
 * all of them. What the drainage itself must do is left in marks.
 */
#pragma once

#include "terrain/eroded/marks.h"
#include "terrain/guide/shapes.h"

/* Has a landform follow its easel, unless that would change nothing. */
struct landform guide_landform(struct landform landform);

/* For a landform with a sculpt() of its own, which ends with this. */
bool guide_sculpt(const struct landform *landform, const struct workspace *workspace,
                  const struct level *level, struct marks *marks);

/* For struct algorithm's settle(). */
bool guide_settle(struct world *world, struct error *error);
