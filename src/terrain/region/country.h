/* The broad shape of a region that has no base: lowland on one side, and upland on the other.
 *
 * The region is the middle of a landmass some extents across, so that its rivers have a sea to
 * reach. Other landmasses repeat beyond that one. Stateless.
 */
#pragma once

#include "terrain/eroded/landform.h"

/* This share of a landmass's square, at each edge, is always sea. */
#define COUNTRY_RIM 0.035

struct country {
    double land;           /* the share of the region that is */
    enum landscape chosen; /* or LANDSCAPE_COUNT for a mixture */
};

/* The metres that a landscape usually stands above the sea, at its full size. */
double country_height(enum landscape chosen);

void country_shape(const struct country *country, const struct landform *landform,
                   const struct window *window, struct scratch *scratch,
                   const struct land_shape *shape);
