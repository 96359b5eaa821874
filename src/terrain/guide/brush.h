/* What one shape comes to on one root: how far it reaches, how ragged it is, and how high. A plain
 * value that borrows its canvas. Lengths are cells, and a depth is how far a cell lies inside. */
#pragma once

#include "terrain/guide/canvas.h"

#define COAST_BAND 12.0F /* beyond a coast, over which the sea floor falls away */
#define ASHORE_BAND 3.5F /* of land around a lake or a flat */
#define FLAT_MARGIN 1.6F /* since finer levels round a flat's edge */

struct brush {
    const struct canvas *canvas;
    struct shape shape;
    int16_t index;
    float size, roughness;
    float apron, reach; /* beyond its outline, in which it changes the heights, and anything */
    float shore_slope, play;
    const float *noise, *fraying;

    /* Of a landscape. */
    float rise, steepness;
    float summit; /* in the root, or 0 if it stands on the plain */
    float carved; /* the share of its ground that is taken from a coarser root */
    const float *lumps;
};

/* It has only its sizes until it is dipped. */
struct brush brush_for(const struct landform *landform, size_t index);
void brush_dip(struct brush *brush, const struct canvas *canvas);

/* A depth with noise. That only adds to a flat, and never takes the middle out of a landscape. */
float brush_frayed(const struct brush *brush, int32_t cell, float depth);

/* The SHORE of land at some depth. */
float brush_shore(const struct brush *brush, float depth);

/* How much of the ground a landscape takes over, and how high it stands, each from 0 to about 1. */
float brush_weight(const struct brush *brush, float depth);
float brush_profile(const struct brush *brush, int32_t cell, float depth);

/* The highest that the root may be under a shape, for finer levels to bring it to its `height`. */
float brush_root_summit(const struct landform *landform, const struct shape *shape);
