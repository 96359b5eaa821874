/* A field: some layers of samples over one window. A plain value that borrows its samples. */
#pragma once

#include <stdbool.h>

#include "base/scratch.h"
#include "base/window.h"

/* The last three are for pictures only. */
enum layer {
    LAYER_ELEVATION, /* metres */
    LAYER_MOISTURE,  /* 0 to 1 */
    LAYER_FLOW,      /* km² drained */
    LAYER_COLD,      /* 0 to 1, where the snow comes down to the sea */
    LAYER_RIVERS,    /* samples to the edge of the nearest river, below 0 in the water */
    LAYER_GRAIN,     /* noise from -1 to 1, a few pixels across */
    LAYER_COUNT,
};

/* LAYER_RIVERS goes no higher. */
#define RIVER_DISTANCE_REACH 2.5F

#define LAYER_BIT(layer) (1U << (layer))

struct field {
    struct window window;
    unsigned layers; /* the bits of those that it has */
    double pixel;    /* metres: grain and narrow rivers are drawn to suit pixels of this size */
    float *samples[LAYER_COUNT]; /* row by row; NULL for the other layers */
};

static inline bool field_has(const struct field *field, enum layer layer) {
    return field->layers & LAYER_BIT(layer);
}

static inline void field_take_memory(struct field *field, struct scratch *scratch) {
    for (enum layer layer = 0; layer < LAYER_COUNT; layer++)
        field->samples[layer] = field_has(field, layer)
                                    ? SCRATCH_ARRAY(scratch, float, window_samples(&field->window))
                                    : NULL;
}
