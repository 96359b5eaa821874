#include "terrain/eroded/erosion.h"

#include "base/util.h"
#include "terrain/exact.h"

static const struct {
    double hillsides; /* the limit grows once a cell is this many hillsides long */
    double power;     /* and as this power of its length */
} coarse_cells = {
    .hillsides = 2,
    .power = 0.42,
};

float erosion_steepest(const struct erosion *erosion, int depth) {
    double hillsides = ldexp(erosion->root_cell, -depth) / erosion->hillslope;
    return (float)(erosion->steepest *
                   exact_pow(MAX(hillsides / coarse_cells.hillsides, 1), coarse_cells.power));
}
