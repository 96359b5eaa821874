/* GeoJSON, as RFC 7946 has it, with a feature on each line. Stateless. */
#pragma once

#include "encode/features_writer.h"

/* Refuses a window whose places a double cannot tell apart in degrees. */
features_writer geojson_write;
