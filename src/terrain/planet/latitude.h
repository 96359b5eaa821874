/* Latitude on a web map's square, and the climate that follows from it. Stateless. */
#pragma once

#include "terrain/exact.h"

/* Its cosine and sine, from the north of a square at 0 to its south at 1. */
struct direction latitude_at(double south);

#define LATITUDE_MAX 85.06 /* degrees: just beyond a square's edge */

/* The other way about, from degrees north. */
double latitude_south(double degrees);

/* The yearly mean at the level of the sea, in °C. */
double latitude_temperature(double south);

/* Multiplies the rain. */
double latitude_rain(double south);
