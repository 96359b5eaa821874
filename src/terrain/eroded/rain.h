/* Wind and rain over one square. Air takes up water at sea and drops it over land, most where it
 * climbs, so a range casts a dry shadow. The idea is from Amit Patel's mapgen4. Stateless. */
#pragma once

#include "terrain/eroded/landform.h"

#define SEA_MOISTURE 0.75F

/* `level` is the root's square. Writes values from 0 to 1. */
void rain_on(const struct landform *landform, const struct level *level, struct scratch *scratch,
             float *moisture);

/* The water that ground of some moisture sheds. Dry ground keeps nearly all that falls on it. */
static inline float rain_runoff(float moisture) {
    float wetness = moisture / SEA_MOISTURE;
    return CLAMP(wetness * wetness * wetness * wetness, 0.001F, RUNOFF_MAX);
}
