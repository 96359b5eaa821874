/* A region whose ground is the user's own heightmap. Stateless.
 *
 * The heightmap becomes the root, with cells about the size of its pixels, and finer levels add
 * what it is too coarse to show. Beyond its edges the ground goes on, and sinks to the sea.
 */
#pragma once

#include "terrain/eroded/landform.h"
#include "terrain/eroded/marks.h"

struct base {
    const struct value *png; /* borrowed, and checked */
    double black, white;     /* metres */
    enum landscape chosen;   /* or LANDSCAPE_COUNT to go by the slope */
};

/* The root's cells across the heightmap: a power of two. */
int base_side(const struct value *png);

/* Puts it in the place of a whole square's shape. False only for lack of memory. */
bool base_lay(const struct base *base, const struct landform *landform, const struct level *level,
              struct scratch *scratch);

/* The levels below the root that it is fine enough to shape. */
int base_fine_levels(const struct value *png);

/* What those levels add, as struct fine_base has it. NULL for lack of memory. */
struct blob *base_fine_detail(const struct base *base, const struct landform *landform,
                              struct scratch *scratch);
