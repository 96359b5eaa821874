/* Wind and rain over one square. Air takes up water at sea and drops it over land, most where it
 * climbs, so a range casts a dry shadow. The idea is from Amit Patel's mapgen4. Stateless. */
#pragma once

#include "terrain/eroded/landform.h"

#define SEA_MOISTURE 0.75F

/* `level` is a square of cells with sea at its edge. Writes values from 0 to 1. */
void rain_on(const struct landform *landform, const struct level *level, struct scratch *scratch,
             float *moisture);
