/* How far each cell near a shape lies inside it. Stateless; an outline is in the scratch. */
#pragma once

#include "terrain/guide/shapes.h"

/* Beyond this many cells inside a polygon, all cells count as equally far in. */
#define OUTLINE_DEEPEST 64.0

struct outline {
    struct cells cells; /* of the sheet */
    float *depths;      /* in cells; outside, it falls to minus the reach */
};

/* `shift` moves the shape east, in cells. */
struct outline outline_of(const struct shape *shape, double shift, double reach, struct cells sheet,
                          struct scratch *scratch);

/* The cells that that works through, at most. */
double outline_work(const struct shape *shape, double reach, struct cells sheet);
