/* What the operator allows and provides. Set at start-up, then read-only from any thread. */
#pragma once

#include <jansson.h>

/* The most that `points` may be set to. */
enum { POINTS_MAX = 1 << 20 };

struct policy {
    int heightmap_side, image_side; /* the most samples along a side */
    int points, batch_entries;
    double max_work; /* estimated CPU seconds for one request */

    json_t *presets;      /* borrowed: name -> {"description", values...}; may be NULL */
    const char *renderer; /* borrowed: its name, since drivers round differently */
};
