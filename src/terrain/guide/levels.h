/* Gives each lake and each flat its one height. Stateless. */
#pragma once

#include "terrain/guide/canvas.h"

/* Sets the marks' `levels` and `bodies`, after taking away what is at sea or too small. False if
 * there are none. */
bool levels_choose(const struct canvas *canvas);

/* Keeps finer levels from roughening the flats. */
void levels_smooth_flats(const struct canvas *canvas);
