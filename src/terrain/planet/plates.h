/* Tectonic plates on a sphere, and what their borders do to the crust. Each plate is the part
 * nearest its site, and turns about a pole of its own. Taking ranges, arcs and trenches from the
 * kind of a border and the distance to it is the idea of World Orogen. Plain values. */
#pragma once

#include "terrain/planet/sphere.h"

enum { PLATE_COUNT = 20 };

struct plate {
    struct vector3 site, spin;
    float buoyancy; /* above 0 for a continent; the more buoyant of two rides over the other */
};

struct plates {
    struct plate items[PLATE_COUNT];
};

struct plates plates_of(uint64_t seed);

/* All but the first and the last run from 0 to about 1. */
struct tectonics {
    float buoyancy;
    float range, plateau; /* where plates meet, and behind that */
    float trench, arc;    /* where one dives, and above it */
    float stretch;        /* where the crust is pulled into blocks */
    float rift, ridge;    /* where plates part: the crack, and the swell around it */
    float across;         /* radians to the nearest border */
};

struct tectonics plates_at(const struct plates *plates, struct vector3 point);
