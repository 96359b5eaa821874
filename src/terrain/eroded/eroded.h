/* The layers of an eroded world, read from its drainage pyramid. What `island`, `continents` and
 * `region` share. Stateless. */
#pragma once

#include "terrain/eroded/history.h"

field_fill eroded_fill;
double eroded_relief(const struct world *world, double fine, double coarse);
struct cost eroded_cost(const struct world *world, const struct window *window, unsigned layers);

/* What eroded_fill() writes. */
#define ERODED_LAYERS                                                                              \
    (LAYER_BIT(LAYER_ELEVATION) | LAYER_BIT(LAYER_MOISTURE) | LAYER_BIT(LAYER_FLOW) |              \
     LAYER_BIT(LAYER_WATER) | LAYER_BIT(LAYER_RIVERS) | LAYER_BIT(LAYER_LAKES) |                   \
     LAYER_BIT(LAYER_LANDSCAPE) | HISTORY_LAYERS)

/* The members of struct algorithm that every eroded world has. */
#define ERODED_ALGORITHM(describe)                                                                 \
    .landform = (describe), .fixed_coast = true, .relief_follows_height = true,                    \
    .works_on_apron = true, .memos_by_square = true, .fewest_with_flow = FEWEST_SIMULATED,         \
    .layers = ERODED_LAYERS, .fill = eroded_fill, .relief = eroded_relief, .cost = eroded_cost

#define LAKES_PARAM                                                                                \
    "lakes", PARAM_NUMBER, "1", 0, 4, .description = "How many lakes there are. 0 is none."
#define WIND_ANGLE_PARAM                                                                           \
    "wind_angle", PARAM_NUMBER, "270", 0, 360,                                                     \
        .description =                                                                             \
            "The bearing that the wind comes from. The land is dry downwind of high ground."
#define LANDSCAPE_PARAM "landscape", PARAM_CHOICE, "auto", .words = WORDS(LANDSCAPE_NAMES, "auto")
#define RAININESS_PARAM                                                                            \
    "raininess", PARAM_NUMBER, "1", 0, 2,                                                          \
        .description = "How much rain falls, and so how wide the rivers are."
