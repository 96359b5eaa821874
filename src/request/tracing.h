/* The Features group of parameters: which lines and polygons a request is for. Stateless. */
#pragma once

#include "base/features.h"
#include "params/settings.h"

enum { TRACING_FEATURES, TRACING_INTERVAL, TRACING_COORDINATES, TRACING_SEA };
enum { COORDINATES_DEGREES, COORDINATES_LOCAL = 3 };

enum { TRACING_SIDE_MAX = 2049 };

extern const struct param_table tracing_params;

/* A bit for each kind. */
unsigned tracing_kinds(const struct settings *settings);
