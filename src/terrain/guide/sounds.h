/* Joins each enclosed sea to the ocean, by a sound that follows the valleys. Stateless. */
#pragma once

#include "terrain/guide/canvas.h"

void sounds_open(const struct canvas *canvas);
