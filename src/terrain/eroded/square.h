/* Works out one whole square of the pyramid's root: its shape, its rivers, its rain and its lakes.
 * Stateless. These are false for lack of memory, or if a memo was put off. */
#pragma once

#include "terrain/eroded/landform.h"

/* Writes the shape of any of the root's cells, and everything else as it is at sea. */
bool square_lay_down(const struct landform *landform, const struct workspace *workspace,
                     const struct level *level);

/* Drains a whole square that has been laid down, and writes its moisture. */
bool square_simulate(const struct landform *landform, const struct workspace *workspace,
                     const struct level *level, float *moisture);
