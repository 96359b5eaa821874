/* The parameters of one route, format or output. The vocabulary lists them, so they cannot be
 * declared in the layers above it that read them. Constant. */
#pragma once

#include "params/param.h"

/* What /v1/point takes besides. */
enum { POINT_LIST };
extern const struct param_table point_params;

/* What a format that can lose detail takes. */
extern const struct param_table quality_params;

/* What a packing with lanes takes. */
extern const struct param_table lane_params;

/* What a mesh takes. */
enum { MESH_MAX_ERROR, MESH_SEA };
enum { MESH_SIDE_MAX = 2049 };
extern const struct param_table mesh_params;

/* What the routes that describe a web map take: the format of its tiles. */
extern const struct param_table map_params;

/* What a batch entry takes besides its route's parameters. */
enum { ENTRY_PATH, ENTRY_NAME, ENTRY_COLUMNS, ENTRY_ROWS, ENTRY_OVERLAP };
extern const struct param_table entry_params;
