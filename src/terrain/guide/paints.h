/* What each kind of shape does to a cell of the canvas. Stateless. */
#pragma once

#include "terrain/guide/brush.h"

/* `drawn` is how many cells it lies inside the shape's outline, before any noise. */
void paint_cell(const struct brush *brush, int32_t cell, float drawn);
