/* What a guide asks of a root's drainage: lakes, flats, and rivers with a given course. The arrays
 * are in the scratch, laid out as the root's. */
#pragma once

#include "terrain/eroded/level.h"

enum role { ROLE_NONE, ROLE_LAKE, ROLE_FLAT, ROLE_RIVER };

struct marks {
    bool any;       /* whether any cell is drawn */
    bool *is_drawn; /* so it keeps its height, and is never filled or incised */
    uint8_t *roles;
    int8_t *ways;    /* that a cell must take, or WAY_UNDECIDED */
    int32_t *bodies; /* in a lake: its outlet if that has a way, and else any one of its cells */
    float *levels;   /* of a lake or a flat, or that a river is no higher than */
    float *springs;  /* cells of catchment that a river starts with */
    int32_t *kinds;  /* a landscape that the climate must leave alone, or -1 */
    float *wettest;  /* multiplies the moisture */
};

struct marks marks_none(struct cells cells, struct scratch *scratch);

/* Brings a drained level to its marks' heights. What is downstream is cut down to make room, and
 * what is upstream is raised. With a `fall`, every cell's height counts as a mark. */
void marks_settle(const struct marks *marks, const struct level *level, struct drainage drainage,
                  float fall, struct scratch *scratch);

void marks_weather(const struct marks *marks, const struct level *level, float *moisture);

/* Sets LAKE, and stills the water that no river runs through. */
void marks_flood_lakes(const struct marks *marks, const struct level *level);
