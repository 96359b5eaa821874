/* Draws every shape but the rivers: the coast, the broad heights, the landscapes, and where lakes
 * and flats are. Stateless. */
#pragma once

#include "terrain/guide/canvas.h"

void brushes_draw(const struct canvas *canvas);

/* About the CPU seconds that takes. */
double brushes_seconds(const struct landform *landform);
