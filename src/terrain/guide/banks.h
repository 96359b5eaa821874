/* Shapes the ground beside water and flats, so that they lie in valleys and on spurs, and not in
 * pits or on walls. Stateless. */
#pragma once

#include "terrain/guide/canvas.h"

/* Lowers the ground around the cells that have a role, and with `by_sea` around the fresh coast. */
void banks_cut(const struct canvas *canvas, bool by_sea);

/* Raises it around lakes and flats. */
void banks_build(const struct canvas *canvas);
