/* A Mapbox vector tile, by protobuf-c. Stateless.
 *
 * It has a layer for each kind that was wanted, even an empty one, since some readers take a tile
 * of no bytes for a failure.
 */
#pragma once

#include "encode/features_writer.h"

features_writer mvt_write;
