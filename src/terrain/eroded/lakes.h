/* Founds lakes. Here and there a river cell becomes a sill, and the low ground upstream of it is
 * scooped down to the sill's height, as ice does. Lowering dams nothing, so every lake has an
 * outlet. Stateless. */
#pragma once

#include "terrain/eroded/erosion.h"
#include "terrain/eroded/sheet.h"

struct founding {
    const struct erosion *erosion;
    const struct character *character;
    int depth;
    double chance; /* for each cell that could be a sill */
    int reach;     /* the most cells from the sill to a shore; it spoils as many rings */
    bool is_whole; /* the level has sea all round, so nothing is spoilt */
};

/* Changes HEIGHT, LAKE and, for the hillsides that it floods, WAY, AREA and DISCHARGE. */
void lakes_found(const struct founding *founding, const struct level *level, struct sheet *sheet,
                 struct scratch *scratch);
