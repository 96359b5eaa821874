/* Drops the vertices that a line does not need, after David Douglas and Thomas Peucker. Stateless.
 */
#pragma once

#include "base/features.h"

/* In place, and returns how many are left. A segment that crosses the edge of the features' tile
 * stays as it is, so that the next tile's line meets it. */
size_t thin_line(const struct features *features, struct vertex *vertices, size_t count);
