#include "terrain/eroded/erosion.h"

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

static const struct {
    float share;   /* of a hillside's rise per cell */
    float grown;   /* cells: a hillside of about this length grows no more */
    float ignored; /* at this many times that length, nothing settles */
} swelling = {
    .share = 0.35F,
    .grown = 2.6F,
    .ignored = 5,
};

struct settling erosion_settling(const struct erosion *erosion, int depth) {
    float length = (float)ldexp(erosion->hillslope / erosion->root_cell, depth) / swelling.grown;
    return (struct settling){length < swelling.ignored ? swelling.share / (1 + length * length) : 0,
                             (float)erosion->ruggedness, erosion_steepest(erosion, depth)};
}
