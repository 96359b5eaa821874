/* Degrees, as a web map counts them, from shares of the side of tile 0/0/0. Stateless. */
#pragma once

#include <math.h>

#include "base/util.h"

#define MERCATOR_EXTENT 40075016.68557849  /* metres around the equator */
#define MERCATOR_LATITUDE 85.0511287798066 /* at the top of the tile */

static inline double mercator_longitude(double east) {
    return 360 * east - 180;
}

/* The reverse. */
static inline double mercator_east(double longitude) {
    return 0.5 + longitude / 360;
}

static inline double mercator_latitude(double south) {
    return atan(sinh(PI * (1 - 2 * south))) / DEGREE;
}
