/* What ground the crust makes, and what the climate then makes of that. Stateless. */
#pragma once

#include "terrain/eroded/landform.h"
#include "terrain/planet/crust.h"

struct geology {
    float sea_level;
    float mountains;       /* the parameter */
    enum landscape chosen; /* for all the land, or LANDSCAPE_COUNT to let the crust decide */
};

/* Heights are shares of this many metres. */
#define PLANET_SUMMIT 8000.0F

struct ground {
    float shore, height, steepness;
    enum landscape landscape;
};

struct ground geology_at(const struct geology *geology, const struct crust_row *row, int column);

struct weather {
    float temperature; /* °C at the level of the sea */
    float moisture;
};

/* Ice and drought turn one landscape into another. */
enum landscape geology_weathered(struct ground ground, struct weather weather);
