#include "terrain/guide/shapes.h"

#include <stdlib.h>

#include "base/text.h"
#include "terrain/range.h"

#define HIGHEST_SHARE 0.95 /* of max_elevation, that a height may be */

enum { FIELD_KIND, FIELD_POINTS, FIELD_RADIUS, FIELD_FILL, FIELD_HEIGHT };

static const struct param point = {"points", PARAM_PAIR, NULL, -4 * EXTENT_MAX, 4 * EXTENT_MAX};

static const struct param fields[] = {
    [FIELD_KIND] = {"kind", PARAM_CHOICE,
                    .words = WORDS(LANDSCAPE_NAMES, "land", "sea", "lake", "river", "flat"),
                    .description = "What is drawn. A river is drawn downstream."},
    [FIELD_POINTS] = {"points", PARAM_LIST, NULL, 1, GUIDE_POINTS_MAX, .item = &point,
                      .example = "[[0,0],[10,20]]",
                      .description = "A dot, a stroke, or with fill a polygon."},
    [FIELD_RADIUS] = {"radius", PARAM_NUMBER, NULL, 0, EXTENT_MAX,
                      .description = "Half the width of the dot or the stroke."},
    [FIELD_FILL] = {"fill", PARAM_BOOLEAN,
                    .description = "Whether the points are a polygon's corners."},
    [FIELD_HEIGHT] = {"height", PARAM_NUMBER, NULL, 0, HIGHEST_SHARE *ELEVATION_MAX,
                      .description =
                          "The summits of a landscape, or the level of a lake or a flat."},
};

const struct param shape_param = {"a shape", PARAM_RECORD, .members = PARAM_TABLE(fields)};

/* In cells, but for the last. */
static const struct {
    double size;  /* the least half-width of a shape */
    double river; /* the least length of one */
    double reach; /* extents beyond the first square that a point may lie */
} limits = {
    .size = 1.25,
    .river = 3,
    .reach = 2,
};

double guide_radius(double metres) {
    char figures[32];
    snprintf(figures, sizeof figures, "%.3g", metres);
    return strtod(figures, NULL);
}

struct shape shape_at(const struct landform *landform, size_t index) {
    const struct value *field = landform->easel.guide->items[index].items;
    const struct world *world = landform->world;
    double per_metre = 1 / landform->erosion.root_cell;
    return (struct shape){field[FIELD_KIND].word,
                          field[FIELD_FILL].number != 0,
                          guide_radius(field[FIELD_RADIUS].number) * per_metre,
                          range_unsplit((float)(field[FIELD_HEIGHT].number / world->max_elevation)),
                          field[FIELD_POINTS].count,
                          field[FIELD_POINTS].items,
                          guide_grid(world->extent),
                          per_metre};
}

struct spot shape_point(const struct shape *shape, size_t index) {
    const struct value *pair = &shape->points[index % shape->count];
    double step = shape->grid * shape->per_metre;
    return (struct spot){guide_on_grid(pair->number, shape->grid) * step,
                         guide_on_grid(pair->second, shape->grid) * step};
}

void shape_box(const struct shape *shape, struct spot *low, struct spot *high) {
    *low = *high = shape_point(shape, 0);
    for (size_t i = 1; i < shape->count; i++) {
        struct spot spot = shape_point(shape, i);
        *low = (struct spot){MIN(low->x, spot.x), MIN(low->y, spot.y)};
        *high = (struct spot){MAX(high->x, spot.x), MAX(high->y, spot.y)};
    }
}

double shape_length(const struct shape *shape) {
    double length = 0;
    for (size_t i = 0; i + !shape->is_filled < shape->count; i++)
        length += spot_distance(shape_point(shape, i), shape_point(shape, i + 1));
    return length;
}

/* Its area is summed without signs, about its middle, so that a figure of eight has one too. */
double shape_size(const struct shape *shape) {
    struct spot middle = {0};
    double signed_area = 0, area = 0;
    for (size_t i = 0; shape->is_filled && i < shape->count; i++) {
        middle.x += shape_point(shape, i).x / (double)shape->count;
        middle.y += shape_point(shape, i).y / (double)shape->count;
    }
    for (size_t i = 0; shape->is_filled && i < shape->count; i++) {
        struct spot a = shape_point(shape, i), b = shape_point(shape, i + 1);
        double twice = (a.x - middle.x) * (b.y - middle.y) - (a.y - middle.y) * (b.x - middle.x);
        signed_area += twice;
        area += fabs(twice);
    }
    return shape->radius + (area > 0 ? MAX(fabs(signed_area), area / 4) / shape_length(shape) : 0);
}

double guide_highest(const struct value *guide) {
    double highest = 0;
    for (size_t i = 0; i < guide_count(guide); i++)
        highest = MAX(highest, guide->items[i].items[FIELD_HEIGHT].number);
    return highest;
}

double guide_grandest(const struct value *guide) {
    double grandest = 0;
    for (size_t i = 0; i < guide_count(guide); i++) {
        const struct value *field = guide->items[i].items;
        int kind = field[FIELD_KIND].word;
        if (kind != NO_WORD && kind < LANDSCAPE_COUNT && !value_given(&field[FIELD_HEIGHT]))
            grandest = MAX(grandest, landscape_rows[kind].height);
    }
    return grandest;
}

bool guide_has_summits(const struct value *guide) {
    bool any = false;
    for (size_t i = 0; i < guide_count(guide); i++) {
        const struct value *field = guide->items[i].items;
        any |= field[FIELD_KIND].word < LANDSCAPE_COUNT && value_given(&field[FIELD_HEIGHT]);
    }
    return any;
}

#define refuse(error, ...) error_invalid(error, "guide", __VA_ARGS__)

static bool check_fields(const struct value *field, struct error *error) {
    int kind = field[FIELD_KIND].word;
    bool is_filled = field[FIELD_FILL].number != 0;
    char kinds[200];
    param_expectation(&fields[FIELD_KIND], kinds, sizeof kinds);
    if (!value_given(&field[FIELD_KIND]))
        return refuse(error, "kind is missing; give %s", kinds);
    if (!value_given(&field[FIELD_POINTS]))
        return refuse(error, "points is missing; give a list such as [[0,0],[10,20]]");
    if (kind == SHAPE_RIVER && is_filled)
        return refuse(error, "fill is not for a river; draw a lake, or leave it out");
    if (is_filled && field[FIELD_POINTS].count < 3)
        return refuse(error, "points must have at least 3 corners with fill");
    if (value_given(&field[FIELD_HEIGHT]) &&
        (kind == SHAPE_LAND || kind == SHAPE_SEA || kind == SHAPE_RIVER))
        return refuse(error, "height is for a landscape, a lake or a flat, not %s",
                      fields[FIELD_KIND].words[kind]);
    return true;
}

static bool check_height(const struct world *world, const struct value *height,
                         struct error *error) {
    if (value_given(height) && height->number == 0)
        return refuse(error, "height must be above 0, which is the level of the sea");
    return height->number <= HIGHEST_SHARE * world->max_elevation ||
           refuse(error, "height must be at most %.6g; for %s, set max_elevation to %.0f or more",
                  HIGHEST_SHARE * world->max_elevation, numeral(height->number).text,
                  ceil(height->number / HIGHEST_SHARE));
}

/* Rounded up to three figures, so that the number in a message will do. */
static double least_metres(const struct shape *shape, double cells) {
    double metres = cells / shape->per_metre, unit = pow(10, floor(log10(metres)) - 2);
    return ceil(metres / unit) * unit;
}

static bool check_size(const struct shape *shape, struct error *error) {
    double least = limits.size;
    if (shape->kind == SHAPE_RIVER)
        return shape_length(shape) >= limits.river ||
               refuse(error, "points must run at least %.9g m for a river in this world",
                      least_metres(shape, limits.river));
    if (shape_size(shape) >= least * (1 - 1e-9))
        return true;
    if (shape->is_filled)
        return refuse(
            error,
            "points enclose too little; in this world, a polygon must be at least %.9g m across",
            least_metres(shape, 2 * least));
    return refuse(error, "radius must be at least %.9g m to have an effect in this world",
                  least_metres(shape, least));
}

static double rim_cells(const struct landform *landform) {
    return landform->easel.runs_on ? 0 : floor(landform->rim * landform->root_side) + CANVAS_EDGE;
}

struct guide_limits guide_limits(const struct landform *landform) {
    double cell = landform->erosion.root_cell / landform->world->extent;
    return (struct guide_limits){limits.size * cell, limits.river * cell,
                                 rim_cells(landform) * cell};
}

static bool check_place(const struct landform *landform, const struct shape *shape,
                        struct error *error) {
    double side = landform->world->extent * shape->per_metre;
    struct spot low, high;
    shape_box(shape, &low, &high);
    if (MIN(low.x, low.y) < -limits.reach * side || MAX(high.x, high.y) > (1 + limits.reach) * side)
        return refuse(
            error, "points must lie from %.9g to %.9g m, around the square that extent gives",
            -limits.reach * landform->world->extent, (1 + limits.reach) * landform->world->extent);
    double rim = shape->kind == SHAPE_SEA ? 0 : rim_cells(landform);
    bool is_beside = high.x + shape->radius < rim || low.x - shape->radius > side - rim;
    if ((is_beside && !landform->erosion.period) || high.y + shape->radius < rim ||
        low.y - shape->radius > side - rim)
        return refuse(
            error, "points lie wholly outside what can be drawn on, which is from %.9g to %.9g m",
            rim / shape->per_metre, (side - rim) / shape->per_metre);
    return true;
}

static bool check_shape(const struct landform *landform, size_t index, struct error *error) {
    const struct value *field = landform->easel.guide->items[index].items;
    if (!check_fields(field, error) || !check_height(landform->world, &field[FIELD_HEIGHT], error))
        return false;
    struct shape shape = shape_at(landform, index);
    return check_place(landform, &shape, error) && check_size(&shape, error);
}

bool guide_check(const struct landform *landform, struct error *error) {
    const struct value *guide = landform->easel.guide;
    size_t points = 0;
    for (size_t i = 0; i < guide_count(guide); i++) {
        if (!check_shape(landform, i, error))
            return error_prefix(error, "guide[%zu]", i);
        points += guide->items[i].items[FIELD_POINTS].count;
    }
    return points <= GUIDE_POINTS_MAX ||
           refuse(error, "a guide may have %d points in all, not %zu", GUIDE_POINTS_MAX, points);
}
