/* One square of a root while a guide is drawn on it. It belongs to one thread, and its arrays are
 * in the scratch, laid out as the level's. */
#pragma once

#include "terrain/eroded/marks.h"
#include "terrain/guide/shapes.h"

enum { NOISE_SIZES = 6, NOBODY = -1 };

/* How firmly a cell belongs to a flat. Another shape takes it only with its own outline, and not
 * with its noise. */
enum hold { HOLD_NONE, HOLD_MARGIN, HOLD_WITHIN };

struct canvas {
    const struct landform *landform;
    const struct level *level;
    struct marks *marks;
    struct scratch *scratch;
    int32_t count; /* of the cells */
    float steep;   /* the rise from cell to cell at 45°, or less where cells are large */

    /* Each has one more octave than the last, twice as long, and a deviation of about 1. */
    const float *noises[NOISE_SIZES];

    float *lowland; /* the ground with no hills on it */
    float *fresh;   /* from 0 to 1, where the guide has made the ground and it has no valleys yet */
    float *inside;  /* cells into a flat; or as a share of its size, into a landscape or a lake
                       nearby */
    int16_t *lakes; /* that lake, or NOBODY */
    int16_t *owners; /* the last shape that has made a cell's ground, lake or flat, or NOBODY */
    uint8_t *holds;
    float *play; /* from 0 to 1: how far the coast may move, which is little on a small shape */
    bool *is_drawn_sea; /* well inside one, so that it is no pool to be filled */
};

struct canvas canvas_open(const struct landform *landform, const struct level *level,
                          struct marks *marks, struct scratch *scratch);

/* The noise whose largest features are about so many cells across. */
const float *canvas_noise(const struct canvas *canvas, double cells);

/* Above 0 in valleys and below on ridges, from -2 to 2, in the scratch. */
const float *canvas_hollows(const struct canvas *canvas);

/* From 0 at the rim, which must stay as it is, to 1 a few cells in. */
float canvas_freedom(const struct canvas *canvas, int32_t cell);

static inline bool canvas_is_land(const struct canvas *canvas, int32_t cell) {
    return canvas->level->arrays[SHORE][cell] > 0;
}
