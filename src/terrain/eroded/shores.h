/* Moves the shores of seas and lakes without parting any water from its body. So no pond ever
 * opens, and no lagoon closes over a river's mouth. Stateless.
 *
 * This is thinning by simple points, in four subfields, as in digital topology.
 */
#pragma once

#include "terrain/eroded/sheet.h"

enum { SHORES_HALO = 4 };

/* Each array has a cell's body of water, which is any number but 0, or 0 for land. A cell gets its
 * wish if all of a body can still be reached across the sides of its cells. The sheet must start at
 * an even cell, and be of even width. */
void shores_move(struct sheet *sheet, const float *wishes, float *bodies, struct scratch *scratch);
