/* The ground and water under a window's samples, read from one level of the pyramid. It belongs to
 * one thread, and its arrays are in the scratch. */
#pragma once

#include "terrain/eroded/pyramid.h"

struct ground_reading {
    const struct landform *landform;
    struct scratch *scratch;
    struct level level;
    int depth;
    double cell;          /* metres */
    struct window window; /* the one asked for, and a margin */
    bool is_aligned;      /* its samples are the cells */
    const float *surface; /* from -1 to 1: the land, inland water's surface, and the sea's floor */
    const float *lakes;   /* equal to that in a lake; above any height elsewhere */
};

/* The cells to build, so that a window is right for `margin` samples around. */
struct cells ground_cells(const struct landform *landform, const struct window *window, int margin);

/* False for lack of memory, or if a memo was put off. */
bool ground_read(struct ground_reading *ground, struct pyramid *pyramid,
                 const struct window *window, int margin, enum detail detail);

/* One of the level's arrays at the samples: the most in each one's cells, or a smooth value. */
const float *ground_highest(const struct ground_reading *ground, enum level_array array);
const float *ground_smooth(const struct ground_reading *ground, enum level_array array);

/* The surface with its dunes and craters. */
const float *ground_overlaid(const struct ground_reading *ground);

/* As LAYER_LANDSCAPE. */
const float *ground_landscapes(const struct ground_reading *ground);

/* Copies the samples of a window that lies within the ground's. */
void ground_crop(const struct ground_reading *ground, const float *samples,
                 const struct window *window, float *cropped);
