#include "terrain/guide/brush.h"

#include "terrain/eroded/cones.h"
#include "terrain/eroded/swell.h"
#include "terrain/guide/outline.h"
#include "terrain/ramp.h"

/* Shares are of a shape's size. */
static const struct {
    float stroke, polygon; /* the shares by which noise moves an edge */
    float dot, lobes;      /* multiply that for a dot, which would be a circle, and for a flat */
    float frayed;          /* the share of that noise which is added again, finer */
    float calming;         /* how fast it dies away into a landscape, for each share */
    float playful;         /* the size from which a coast follows the valleys in full */
    float deep, inland;    /* the SHORE lost across COAST_BAND, and the most that land is given */
    float firm;            /* the least SHORE in a shape, in the noise that finer levels add */
    float steepest;        /* the most height of a landscape over its size */
    float apron;           /* the slope of the ground that a high lake or flat raises */
    struct ramp foot;      /* in shares, over which a landscape takes the ground */
} drawing = {
    .stroke = 0.155F,
    .polygon = 0.05F,
    .dot = 1.35F,
    .lobes = 3.5F,
    .frayed = 0.45F,
    .calming = 1.3F,
    .playful = 18,
    .deep = 0.7F,
    .inland = 0.6F,
    .firm = 8,
    .steepest = 1.1F,
    .apron = 0.35F,
    .foot = {-0.45F, 0.3F},
};

static const struct {
    float most;         /* the greatest summit that finer levels add, in the mean that they add */
    double benches;     /* any more swell than this comes from strata, which raise no summit */
    float share;        /* of a given height that is left to those levels */
    float steepness;    /* the most for that */
    double widest;      /* the landscapes' metres over which a shape rises from its foot, at most */
    struct ramp carved; /* in its size, in the cells of the coarser root */
    float stroke; /* the most that is carved of a stroke, which that root could break in two */
} raising = {
    .most = 1.9F,
    .benches = 0.8,
    .share = 0.65F,
    .steepness = 2,
    .widest = 5000,
    .carved = {0.2F, 1},
    .stroke = 0.68F,
};

/* What finer levels add to a landscape's summits, where STEEPNESS is 1. */
static float growth_of(const struct erosion *erosion, int landscape) {
    trait swells;
    swell_below(erosion, 0, raising.benches, swells);
    return raising.most * swells[landscape] + TINY;
}

static float steepness_of(const struct erosion *erosion, const struct shape *shape) {
    float fitting = raising.share * shape->height / growth_of(erosion, shape->kind);
    return shape->height > 0 ? MIN(fitting, raising.steepness) : 1;
}

float brush_root_summit(const struct landform *landform, const struct shape *shape) {
    const struct erosion *erosion = &landform->erosion;
    return shape->height - growth_of(erosion, shape->kind) * steepness_of(erosion, shape);
}

static float roughness_of(const struct shape *shape, float size) {
    bool is_round = shape->count == 1 && shape->kind < SHAPE_LAKE;
    float share = shape->is_filled ? drawing.polygon : drawing.stroke;
    return MIN(size, (float)OUTLINE_DEEPEST) * share * (is_round ? drawing.dot : 1);
}

/* `high` is its height in cells. */
static float apron_of(const struct shape *shape, float size, float high) {
    if (shape->kind < LANDSCAPE_COUNT)
        return -drawing.foot.from * size;
    return high > 0 ? MIN(MAX(size, high / drawing.apron), (float)OUTLINE_DEEPEST) : 0;
}

struct brush brush_for(const struct landform *landform, size_t index) {
    const struct erosion *erosion = &landform->erosion;
    struct shape shape = shape_at(landform, index);
    float high = shape.height / (float)(erosion->root_cell * erosion->unit_slope);
    if (shape.kind < LANDSCAPE_COUNT)
        shape.radius += MAX(high / drawing.steepest - shape_size(&shape), 0);
    float size = (float)MIN(shape_size(&shape), landform->root_side);
    struct brush brush = {.shape = shape, .index = (int16_t)index, .size = size};
    brush.roughness = roughness_of(&shape, size);
    brush.apron = apron_of(&shape, size, high);
    brush.reach = 3 * (shape.kind == SHAPE_FLAT ? drawing.lobes : 1) * brush.roughness +
                  MAX(COAST_BAND + ASHORE_BAND, brush.apron);
    brush.shore_slope =
        (float)MAX(landform->easel.shore_slope, drawing.firm * erosion->shore_noise / MAX(size, 1));
    brush.play = MIN(size / drawing.playful / (shape.is_filled ? 2.0F : 1.0F), 1.0F);
    return brush;
}

void brush_dip(struct brush *brush, const struct canvas *canvas) {
    const struct erosion *erosion = &canvas->landform->erosion;
    int kind = brush->shape.kind;
    brush->canvas = canvas;
    brush->noise = canvas_noise(canvas, (brush->shape.is_filled ? 0.5 : 1.5) * brush->size);
    brush->fraying = canvas_noise(canvas, MIN(brush->size, OUTLINE_DEEPEST) / 6);
    if (kind >= LANDSCAPE_COUNT)
        return;
    if (kind != LANDSCAPE_VOLCANOES)
        brush->size =
            MIN(brush->size, (float)MAX(raising.widest * erosion->scale / erosion->root_cell, 4));
    double metres = MIN(landscape_rows[kind].height * erosion->scale,
                        landscape_rows[kind].form.steepest * brush->size * erosion->root_cell);
    brush->rise = (float)(metres * erosion->unit_slope);
    brush->carved =
        (brush->shape.is_filled ? 1 : raising.stroke) *
        smooth_step(raising.carved, ldexpf(brush->size, -canvas->landform->easel.carving_levels));
    brush->steepness = steepness_of(erosion, &brush->shape);
    brush->summit =
        brush->shape.height > 0 ? brush_root_summit(canvas->landform, &brush->shape) : 0;
    brush->lumps = canvas_noise(canvas, 2 * brush->size);
}

float brush_frayed(const struct brush *brush, int32_t cell, float depth) {
    float noise = CLAMP(brush->noise[cell] + drawing.frayed * brush->fraying[cell], -2.5F, 2.5F);
    float calm = brush->shape.kind < LANDSCAPE_COUNT
                     ? CLAMP(1 - drawing.calming * depth / brush->size, 0.0F, 1.0F)
                     : 1;
    float margin = brush->canvas->landform->easel.is_draft ? 0 : FLAT_MARGIN;
    return depth + (brush->shape.kind == SHAPE_FLAT
                        ? margin + drawing.lobes * brush->roughness * MAX(noise + 0.2F, 0.0F)
                        : brush->roughness * noise * calm);
}

float brush_shore(const struct brush *brush, float depth) {
    float out = MIN(depth, 0.0F) / COAST_BAND;
    return MIN(brush->shore_slope * depth, drawing.inland) - drawing.deep * out * out;
}

float brush_weight(const struct brush *brush, float depth) {
    return smooth_step(drawing.foot, depth / brush->size);
}

float brush_profile(const struct brush *brush, int32_t cell, float depth) {
    const struct erosion *erosion = &brush->canvas->landform->erosion;
    const struct form *form = &landscape_rows[brush->shape.kind].form;
    float in =
        CLAMP((depth / brush->size - drawing.foot.from) / (1 - drawing.foot.from), 0.0F, 1.0F);
    if (brush->shape.kind == LANDSCAPE_VOLCANOES &&
        erosion->root_cell < CONES_LOST * erosion->scale)
        return cone_with_crater(1 - in);
    float lumps = CLAMP(1 + form->lumps * (brush->lumps[cell] - 1), 0.1F, 1.1F);
    return (form->top < 1 ? smooth_step((struct ramp){0, form->top}, in)
                          : in * (0.6F + 0.4F * in)) *
           lumps;
}
