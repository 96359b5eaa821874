/* Lays the guide's rivers on the root, as chains of cells that must drain one into the next.
 * Stateless. */
#pragma once

#include "terrain/guide/canvas.h"

/* The lakes and the flats must have their levels. */
void courses_lay(const struct canvas *canvas);
