/* A field: some layers of samples over one window. A plain value that borrows its samples. */
#pragma once

#include <stdbool.h>
#include <string.h>

#include "base/blob.h"
#include "base/scratch.h"
#include "base/window.h"

/* terrain/layers.c says what each is, and how it is made. */
enum layer {
    LAYER_ELEVATION,   /* metres */
    LAYER_MOISTURE,    /* 0 to 1 */
    LAYER_FLOW,        /* km² drained */
    LAYER_SLOPE,       /* degrees */
    LAYER_WATER,       /* metres deep */
    LAYER_TEMPERATURE, /* °C */
    LAYER_BIOME,
    LAYER_LANDSCAPE,
    LAYER_ROCK, /* this and the next six are shares of the ground, and sum to 1 */
    LAYER_SCREE,
    LAYER_SOIL,
    LAYER_SAND,
    LAYER_GRASS,
    LAYER_FOREST,
    LAYER_SNOW,
    LAYER_ROUGHNESS, /* the usual rise in a metre of the slopes that are too small to show */
    LAYER_SHELTER,   /* about 1 in a deep valley, and -1 on a crest */
    LAYER_FLOORS,    /* from 0 to 1, on a floodplain or a fan */
    LAYER_DRIFT,     /* from 0 to 1, where wind or a river has left sand */
    LAYER_COLOUR,    /* four bytes and no number: see enum finish */
    LAYER_STANDING,  /* metres of tree, bush or stone above the ground */
    LAYER_COLD,      /* 0 to 1, where the snow comes down to the sea */
    LAYER_RIVERS,    /* samples to the edge of the nearest river or lake, below 0 in the water */
    LAYER_LAKES,     /* 1 in a lake, else 0 */
    LAYER_GRAIN,     /* noise from -1 to 1, a few pixels across */
    LAYER_COUNT,
};

enum { COVERS = LAYER_SNOW - LAYER_ROCK + 1 };

/* LAYER_COLOUR is red, green and blue in sRGB, and then a byte that runs from 0 for leaves through
 * these. */
enum finish { FINISH_GROUND = 128, FINISH_WATER = 255 };

/* Goes up with any change to a release's LAYER_COLOUR, or to how it is lit. */
enum { DRESS_REVISION = 1 };

#define SQUARE_KILOMETRE 1e6

/* LAYER_RIVERS goes no higher. */
#define RIVER_DISTANCE_REACH 2.5F

#define LAYER_BIT(layer) (1U << (layer))

#define COVER_LAYERS (LAYER_BIT(LAYER_SNOW + 1) - LAYER_BIT(LAYER_ROCK))
#define HISTORY_LAYERS (LAYER_BIT(LAYER_DRIFT + 1) - LAYER_BIT(LAYER_ROUGHNESS))

_Static_assert(LAYER_COUNT <= 32, "a set of layers is an unsigned");

/* Runs over the layers in a set. */
#define EACH_LAYER(name, set)                                                                      \
    for (enum layer name = 0; (name) < LAYER_COUNT; (name)++)                                      \
        if ((set)&LAYER_BIT(name))

/* A short length of river: the quadratic B-spline about three nodes, from the middle of the first
 * two to the middle of the last two. It ends in still water if those are the same. */
struct reach {
    int64_t row, column, next_row, next_column; /* of its cell, and of the one downstream */
    int64_t x_ticks[3], y_ticks[3];             /* as a window of the field's spacing counts */
    float surface[3];                           /* metres */
    float flow, width;                          /* km² and metres */
    float size; /* its discharge, over the least that is listed at this spacing */
};

struct field {
    struct window window;
    unsigned layers;     /* the bits of those that it has */
    double pixel;        /* metres: grain and narrow rivers are drawn to suit pixels of this size */
    bool flat_sea;       /* the surface of all water stands in for its floor */
    bool flat_inland;    /* that of rivers and lakes does */
    bool is_one_of_many; /* its neighbours are wanted too, and each only once */
    struct clearing {
        double x, y, radius; /* metres */
    } clearing;              /* where nothing tall stands, so that a camera can see out */
    /* Unless its width is 0, the only part that will be looked at. A draft leaves the rest 0. */
    struct window seen;
    float *samples[LAYER_COUNT]; /* row by row; NULL for the other layers */
    /* May be NULL. With LAYER_RIVERS, it gains every reach near the window, some more than once,
     * and that layer has only the lakes and the wide rivers. Without LAYER_FLOW, their flow is the
     * rougher count that their widths come from; with it, that layer has no samples. Nor has
     * LAYER_RIVERS, if there is no other. */
    struct blob **reaches;
};

static inline bool field_has(const struct field *field, enum layer layer) {
    return field->layers & LAYER_BIT(layer);
}

/* The part that will be looked at, with the whole's samples. */
static inline struct field field_seen(struct field field) {
    field.window = field.seen.width > 0 ? field.seen : field.window;
    return field;
}

static inline bool field_is_level_inland(const struct field *field) {
    return field->flat_sea || field->flat_inland;
}

/* For each of its layers that has no samples yet. */
static inline void field_take_memory(struct field *field, struct scratch *scratch) {
    EACH_LAYER (layer, field->layers)
        if (!field->samples[layer])
            field->samples[layer] = SCRATCH_ARRAY(scratch, float, window_samples(&field->window));
}

/* A layer's sample at the start of a window that lies on the field's grid. */
static inline float *field_at(const struct field *field, enum layer layer,
                              const struct window *part) {
    int64_t column = (part->x_ticks - field->window.x_ticks) / WINDOW_TICKS;
    int64_t row = (part->y_ticks - field->window.y_ticks) / WINDOW_TICKS;
    return field->samples[layer] + row * field->window.width + column;
}

/* One row of such a window. */
static inline float *field_row(const struct field *field, enum layer layer,
                               const struct window *part, int row) {
    return field_at(field, layer, part) + (ptrdiff_t)row * field->window.width;
}

/* Copies some layers over a window that both fields hold. */
static inline void field_copy(const struct field *from, unsigned layers, const struct window *part,
                              const struct field *to) {
    EACH_LAYER (layer, layers)
        for (int row = 0; row < part->height; row++)
            memcpy(field_row(to, layer, part, row), field_row(from, layer, part, row),
                   sizeof(float) * (size_t)part->width);
}

/* Lowers a field whose rivers and lakes are level to their beds. It must have LAYER_WATER. */
static inline void field_lower_to_beds(const struct field *field) {
    float *elevations = field->samples[LAYER_ELEVATION];
    const float *depths = field->samples[LAYER_WATER];
    for (size_t i = 0; i < window_samples(&field->window); i++)
        elevations[i] -= elevations[i] > 0 ? depths[i] : 0;
}
