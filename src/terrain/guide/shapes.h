/* A guide as a parameter: a list of shapes, and what is asked of each. Stateless. A shape borrows
 * its points from the world. */
#pragma once

#include "terrain/eroded/landform.h"
#include "terrain/eroded/spot.h"

enum { GUIDE_SHAPES_MAX = 500, GUIDE_POINTS_MAX = 8000 };

/* Cells inside the rim, over which a guide fades in. */
enum { CANVAS_EDGE = 5 };

/* The landscapes are kinds too, and come first. */
enum shape_kind { SHAPE_LAND = LANDSCAPE_COUNT, SHAPE_SEA, SHAPE_LAKE, SHAPE_RIVER, SHAPE_FLAT };

extern const struct param shape_param;

#define GUIDE_PARAM                                                                                \
    "guide", PARAM_LIST, "[]", 0, GUIDE_SHAPES_MAX,                                                \
        .item = &shape_param,                                                                      \
        .example = "[{\"kind\":\"lake\",\"points\":[[3000,3800]],\"radius\":450}]",                \
        .description = "Shapes in metres, drawn in order on the land before it is drained."

/* Lengths are in the cells of a landform's root. */
struct shape {
    int kind;
    bool is_filled;
    double radius;
    float height; /* as HEIGHT has it, or 0 if none is given */
    size_t count; /* of the points */
    const struct value *points;
    double grid, per_metre;
};

static inline size_t guide_count(const struct value *guide) {
    return guide ? guide->count : 0;
}

struct shape shape_at(const struct landform *landform, size_t index);
struct spot shape_point(const struct shape *shape, size_t index);

/* The corners of the box around its points. */
void shape_box(const struct shape *shape, struct spot *low, struct spot *high);

/* Along its stroke, or round its polygon. */
double shape_length(const struct shape *shape);

/* Half its width: the radius, and for a polygon twice its area over its perimeter besides. */
double shape_size(const struct shape *shape);

/* Points are rounded to this many metres, so that a token can hold them in few letters. */
static inline double guide_grid(double extent) {
    return extent / 2048;
}

/* In steps of the grid. */
static inline double guide_on_grid(double metres, double grid) {
    return floor(metres / grid + 0.5);
}

/* A radius is rounded to three figures, for the same reason. */
double guide_radius(double metres);

/* The greatest `height` in metres, or 0. */
double guide_highest(const struct value *guide);

/* The greatest usual height of the landscapes that are drawn with none, or 0. */
double guide_grandest(const struct value *guide);

/* Whether any shape is a landscape with a `height`. */
bool guide_has_summits(const struct value *guide);

/* As shares of the extent. */
struct guide_limits {
    double radius, river; /* the least half-width of a shape, and the least length of a river */
    double margin;        /* at each open edge, where only sea can be drawn */
};

struct guide_limits guide_limits(const struct landform *landform);

/* Refuses a shape that is incomplete, too small or out of reach, by its number and its field. */
bool guide_check(const struct landform *landform, struct error *error);
