/* Finds a river's way where its stroke gives none, by Dijkstra's search for the least digging.
 * Stateless. */
#pragma once

#include "terrain/guide/chain.h"

/* Takes a chain that ends on land on until the ground is lower than it is, and finishes it. */
void detour_onward(struct cell_chain *chain);

/* Takes it round any flats to a cell, or else finishes it. */
void detour_to(struct cell_chain *chain, int32_t goal);
