#include "terrain/guide/brushes.h"

#include <stdlib.h>

#include "terrain/eroded/cones.h"
#include "terrain/eroded/swell.h"
#include "terrain/guide/outline.h"

/* Lengths are cells, and shares are of a shape's size. */
static const struct {
    float band;            /* beyond a coast, over which the sea floor falls away */
    float deep, inland;    /* the SHORE there, and the most that land is given */
    float firm;            /* the least SHORE in a shape, in the noise that finer levels add */
    float stroke, polygon; /* the shares by which noise moves an edge */
    float ashore;          /* of land around a lake or a flat */
    float margin,
        lobes; /* of a flat, since finer levels round its edge; and its share of the noise */
    float fading, farthest; /* how fast a shape narrows beyond the sheet, and the share of that by
                               which it has ended */
    struct ramp foot, coastal; /* in shares, for a landscape; in SHORE, for any height */
    float playful;             /* the size from which a coast follows the valleys in full */
    float frayed;  /* the share of an edge's noise that is also added at a fifth of its length */
    float calming; /* how fast the noise dies away into a landscape, for each share */
    float dot;     /* multiplies it for a dot, which would be a circle */
    float steepest, apron; /* the most height over size of a landscape, and over the width of the
                              ground that a lake or a flat raises */
} drawing = {
    .calming = 1.3F,
    .dot = 1.35F,
    .steepest = 1.1F,
    .apron = 0.35F,
    .playful = 18,
    .frayed = 0.45F,
    .band = 12,
    .deep = 0.7F,
    .inland = 0.6F,
    .firm = 8,
    .stroke = 0.155F,
    .polygon = 0.05F,
    .ashore = 3.5F,
    .margin = 1.6F,
    .lobes = 3.5F,
    .fading = 0.3F,
    .farthest = 0.4F,
    .foot = {-0.45F, 0.3F},
    .coastal = {-0.01F, 0.09F},
};

static const struct {
    float most;      /* the greatest summit that finer levels add, in the mean that they add */
    float share;     /* of a given height that is left to them */
    float steepness; /* the most for that */
    double widest;   /* the landscapes' metres over which a shape rises from its foot, at most */

    struct ramp carved; /* in its size, in the cells of that root */
    float stroke;       /* the most of it for a stroke, which that root could break in two */
    double benches;     /* any more swell than this comes from strata, which raise no summit */
    float ceiling;      /* over a given height */
} raising = {
    .ceiling = 1.05F,
    .benches = 0.55,
    .stroke = 0.68F,
    .carved = {0.2F, 1},
    .most = 1.9F,
    .share = 0.65F,
    .steepness = 2,
    .widest = 5000,

};

/* How each landscape stands on the plain. */
static const struct form {
    float lumps;    /* the share of its height that noise varies */
    float top;      /* the share of the way in from which it is a plateau */
    float steepest; /* its height over its size */
} forms[LANDSCAPE_COUNT] = {
    [LANDSCAPE_MOUNTAINS] = {0.2F, 1, 0.45F},   [LANDSCAPE_ALPINE] = {0.2F, 1, 0.45F},
    [LANDSCAPE_HILLS] = {0.3F, 1, 0.15F},       [LANDSCAPE_PLAINS] = {0.2F, 1, 0.02F},
    [LANDSCAPE_CANYONS] = {0.02F, 0.45F, 0.4F}, [LANDSCAPE_BASINS] = {0.35F, 1, 0.15F},
    [LANDSCAPE_DUNES] = {0.15F, 1, 0.02F},      [LANDSCAPE_VOLCANOES] = {0.03F, 1, 0.45F},
};

struct brush {
    const struct canvas *canvas;
    struct shape shape;
    int16_t index;
    float size, roughness, apron, reach; /* in cells */
    float shore_slope, play;
    float rise, steepness, summit; /* of a landscape; the last is 0 if it stands on the plain */
    float carved;                  /* the share of its ground that is taken from a coarser root */
    const float *noise, *fraying, *lumps;
};

/* What finer levels add to a landscape's summits, where STEEPNESS is 1. */
static float growth_of(const struct erosion *erosion, int landscape) {
    trait swells;
    swell_below(erosion, 0, swells);
    double own = landscape_rows[landscape].swell;
    return raising.most * swells[landscape] * (float)(MIN(own, raising.benches) / own) + TINY;
}

static float steepness_of(const struct erosion *erosion, const struct shape *shape) {
    float fitting = raising.share * shape->height / growth_of(erosion, shape->kind);
    return shape->height > 0 ? MIN(fitting, raising.steepness) : 1;
}

float brushes_root_summit(const struct landform *landform, const struct shape *shape) {
    const struct erosion *erosion = &landform->erosion;
    return shape->height - growth_of(erosion, shape->kind) * steepness_of(erosion, shape);
}

static float roughness_of(const struct shape *shape, float size) {
    bool is_round = shape->count == 1 && shape->kind < SHAPE_LAKE;
    float share = shape->is_filled ? drawing.polygon : drawing.stroke;
    return MIN(size, (float)OUTLINE_DEEPEST) * share * (is_round ? drawing.dot : 1);
}

/* The cells beyond its outline in which a shape changes the heights. `high` is its own, in cells.
 */
static float apron_of(const struct shape *shape, float size, float high) {
    if (shape->kind < LANDSCAPE_COUNT)
        return -drawing.foot.from * size;
    return high > 0 ? MIN(MAX(size, high / drawing.apron), (float)OUTLINE_DEEPEST) : 0;
}

static struct brush brush_for(const struct landform *landform, size_t index) {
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
                  MAX(drawing.band + drawing.ashore, brush.apron);
    brush.shore_slope =
        (float)MAX(landform->easel.shore_slope, drawing.firm * erosion->shore_noise / MAX(size, 1));
    brush.play = MIN(size / drawing.playful / (shape.is_filled ? 2.0F : 1.0F), 1.0F);
    return brush;
}

static void dip(struct brush *brush, const struct canvas *canvas) {
    const struct erosion *erosion = &canvas->landform->erosion;
    int kind = brush->shape.kind;
    brush->canvas = canvas;
    brush->noise = canvas_noise(canvas, (brush->shape.is_filled ? 1 : 1.5) * brush->size);
    brush->fraying = canvas_noise(canvas, MIN(brush->size, OUTLINE_DEEPEST) / 6);
    if (kind >= LANDSCAPE_COUNT)
        return;
    if (kind != LANDSCAPE_VOLCANOES)
        brush->size =
            MIN(brush->size, (float)MAX(raising.widest * erosion->scale / erosion->root_cell, 4));
    double metres = MIN(landscape_rows[kind].height * erosion->scale,
                        forms[kind].steepest * brush->size * erosion->root_cell);
    brush->rise = (float)(metres * erosion->unit_slope);
    brush->carved =
        (brush->shape.is_filled ? 1 : raising.stroke) *
        smooth_step(raising.carved, ldexpf(brush->size, -canvas->landform->easel.carving_levels));
    brush->steepness = steepness_of(erosion, &brush->shape);
    brush->summit =
        brush->shape.height > 0 ? brushes_root_summit(canvas->landform, &brush->shape) : 0;
    brush->lumps = canvas_noise(canvas, 2 * brush->size);
}

static float shore_for(const struct brush *brush, float depth) {
    float out = MIN(depth, 0.0F) / drawing.band;
    return MIN(brush->shore_slope * depth, drawing.inland) - drawing.deep * out * out;
}

static void wipe(const struct brush *brush, int32_t cell) {
    const struct canvas *canvas = brush->canvas;
    canvas->marks->roles[cell] = ROLE_NONE;
    canvas->lakes[cell] = NOBODY;

    canvas->owners[cell] = brush->index;
}

/* Ground that was sea or near it rises to a rolling plain. */
static void raise_land(const struct brush *brush, int32_t cell, float depth) {
    const struct canvas *canvas = brush->canvas;
    float *const *arrays = canvas->level->arrays, was = arrays[SHORE][cell];
    float shore = mix(was, MAX(was, shore_for(brush, depth)), canvas_freedom(canvas, cell));
    if (shore == was)
        return;
    float rolling = CLAMP(0.7F + 0.25F * canvas->noises[3][cell], 0.2F, 1.5F);
    float plain = (float)MIN(canvas->landform->easel.lowland, 0.1) * rolling *
                  sqrtf(MAX(shore, 0.0F)) * smooth_step(drawing.coastal, shore);
    float gained = smooth_step(drawing.coastal, shore) - smooth_step(drawing.coastal, was);
    arrays[SHORE][cell] = shore;
    arrays[HEIGHT][cell] = MAX(arrays[HEIGHT][cell], plain);
    arrays[STEEPNESS][cell] = MAX(arrays[STEEPNESS][cell], 0.6F * gained);
    canvas->lowland[cell] = MAX(canvas->lowland[cell], plain);
    canvas->fresh[cell] = MAX(canvas->fresh[cell], gained);
    canvas->is_drawn_sea[cell] &= shore <= 0;
    canvas->play[cell] = brush->play;
}

static void sink_sea(const struct brush *brush, int32_t cell, float depth) {
    const struct canvas *canvas = brush->canvas;
    float *const *arrays = canvas->level->arrays, was = arrays[SHORE][cell];
    float shore = mix(was, MIN(was, -shore_for(brush, depth)), canvas_freedom(canvas, cell));
    float kept =
        shore <= 0 ? 0 : smooth_step(drawing.coastal, shore) / smooth_step(drawing.coastal, was);
    arrays[SHORE][cell] = shore;
    arrays[HEIGHT][cell] *= kept;
    canvas->lowland[cell] *= kept;
    canvas->play[cell] = shore < was ? brush->play : canvas->play[cell];
    canvas->is_drawn_sea[cell] |= depth > MIN(brush->size / 4, drawing.band / 2);
    if (depth > 0)
        wipe(brush, cell);
}

/* From 0 at its foot to about 1. */
static float profile_of(const struct brush *brush, int32_t cell, float depth) {
    const struct erosion *erosion = &brush->canvas->landform->erosion;
    const struct form *form = &forms[brush->shape.kind];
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

static void lay_landscape(const struct brush *brush, int32_t cell, float depth) {
    const struct canvas *canvas = brush->canvas;
    float *const *arrays = canvas->level->arrays;
    float weight = smooth_step(drawing.foot, depth / brush->size) * canvas_freedom(canvas, cell);
    if (weight == 0)
        return;
    float top = brush->summit > 0 ? brush->summit : canvas->lowland[cell] + brush->rise;
    float plain = brush->summit > 0 ? MIN(canvas->lowland[cell], top / 2) : canvas->lowland[cell];
    float low = MAX(plain, MIN(arrays[HEIGHT][cell], top / 2)); /* so that it has no moat */
    float height = mix(low, top, profile_of(brush, cell, depth));
    height *= smooth_step(drawing.coastal, arrays[SHORE][cell]);
    arrays[HEIGHT][cell] = mix(arrays[HEIGHT][cell], height, weight);
    canvas->fresh[cell] = mix(canvas->fresh[cell], brush->carved, weight);
    canvas->marks->wettest[cell] =
        mix(canvas->marks->wettest[cell], (float)landscape_rows[brush->shape.kind].wettest, weight);
    if (depth > 0 || (depth > -drawing.margin && arrays[CEILING][cell] == NO_CEILING))
        arrays[CEILING][cell] =
            brush->summit > 0 ? raising.ceiling * brush->shape.height : NO_CEILING;
    if (depth <= 0 || canvas_freedom(canvas, cell) < 1)
        return;
    wipe(brush, cell);
    canvas->inside[cell] = depth / brush->size;
    arrays[STEEPNESS][cell] = brush->steepness * (0.4F + 0.6F * MIN(2 * depth / brush->size, 1.0F));

    level_kinds(canvas->level)[cell] = canvas->marks->kinds[cell] = brush->shape.kind;
}

/* The ground comes to a given height around it. The canvas keeps how near a lake is, so that its
 * shore can follow the valleys once there are some. */
static void lay_level(const struct brush *brush, int32_t cell, float depth) {
    const struct canvas *canvas = brush->canvas;
    bool is_lake = brush->shape.kind == SHAPE_LAKE;
    float *height = &canvas->level->arrays[HEIGHT][cell], inside = depth / brush->size;
    if (brush->shape.height > 0) {
        float width = *height < brush->shape.height ? brush->apron : MIN(brush->size, brush->apron);
        float weight = smooth_step((struct ramp){-width, 0}, depth) * canvas_freedom(canvas, cell);
        *height = mix(*height, brush->shape.height, weight);
    }
    if (canvas_freedom(canvas, cell) < 1 || (canvas->landform->easel.is_draft && !is_lake))
        return;
    if (depth > 0) {
        wipe(brush, cell);
        canvas->marks->roles[cell] = is_lake ? ROLE_LAKE : ROLE_FLAT;
        canvas->marks->levels[cell] = brush->shape.height;
    }
    if (depth > 0 || (is_lake && inside > -1 && canvas->marks->roles[cell] == ROLE_NONE &&
                      (canvas->lakes[cell] == NOBODY || inside > canvas->inside[cell]))) {
        canvas->inside[cell] = is_lake ? inside : depth;
        canvas->lakes[cell] = (int16_t)(is_lake ? brush->index : NOBODY);
    }
}

/* Noise only adds to a flat, and never takes the middle out of a landscape. */
static float frayed(const struct brush *brush, int32_t cell, float depth) {
    float noise = CLAMP(brush->noise[cell] + drawing.frayed * brush->fraying[cell], -2.5F, 2.5F);
    float calm = brush->shape.kind < LANDSCAPE_COUNT
                     ? CLAMP(1 - drawing.calming * depth / brush->size, 0.0F, 1.0F)
                     : 1;
    float margin = brush->canvas->landform->easel.is_draft ? 0 : drawing.margin;
    return depth + (brush->shape.kind == SHAPE_FLAT
                        ? margin + drawing.lobes * brush->roughness * MAX(noise + 0.2F, 0.0F)
                        : brush->roughness * noise * calm);
}

static void touch(const struct brush *brush, int32_t cell, float drawn) {
    uint8_t *hold = &brush->canvas->holds[cell];
    if (*hold != HOLD_NONE && drawn <= 0)
        return;
    bool is_flat = brush->shape.kind == SHAPE_FLAT && !brush->canvas->landform->easel.is_draft;
    if (brush->shape.kind != SHAPE_LAND)
        *hold = !is_flat || drawn < -drawing.margin ? HOLD_NONE
                : drawn > 0                         ? HOLD_WITHIN
                                                    : HOLD_MARGIN;
    float depth = frayed(brush, cell, drawn);
    brush->canvas->marks->is_drawn[cell] |= depth > 0;
    if (brush->shape.kind == SHAPE_SEA) {
        sink_sea(brush, cell, depth);
    } else if (brush->shape.kind == SHAPE_LAKE || brush->shape.kind == SHAPE_FLAT) {
        raise_land(brush, cell,
                   depth + (brush->canvas->landform->easel.is_draft ? 0.5F : drawing.ashore));
        lay_level(brush, cell, depth);
    } else {
        raise_land(brush, cell, depth);
        if (brush->shape.kind < LANDSCAPE_COUNT)
            lay_landscape(brush, cell, depth);
        else if (depth > 0 && brush->canvas->marks->roles[cell] == ROLE_LAKE)
            wipe(brush, cell);
    }
}

/* Beyond the sheet, a shape is as it is at the nearest edge. All but the sea narrows away. */
static struct cells cells_touched(const struct brush *brush, struct outline outline) {
    const struct easel *easel = &brush->canvas->landform->easel;
    struct cells cells = outline.cells, sheet = easel->sheet;
    int far = !easel->runs_on ? 0
              : brush->shape.kind == SHAPE_SEA
                  ? brush->canvas->landform->root_side
                  : (int)(drawing.farthest * (float)sheet.width + brush->reach / drawing.fading);
    int west = far * (cells.x == sheet.x),
        east = far * (cells.x + cells.width == sheet.x + sheet.width);
    int north = far * (cells.y == sheet.y),
        south = far * (cells.y + cells.height == sheet.y + sheet.height);
    cells = (struct cells){cells.x - west, cells.y - north, cells.width + west + east,
                           cells.height + north + south};
    return cells_shared(cells, brush->canvas->level->cells);
}

static float fading_of(const struct brush *brush, float depth) {
    if (brush->shape.kind == SHAPE_SEA)
        return depth > 0 ? -drawing.fading * MIN(depth, 1.0F) : 0;
    if (brush->shape.kind == SHAPE_LAKE || brush->shape.kind == SHAPE_FLAT)
        return 1;
    return MAX(drawing.fading,
               depth / (drawing.farthest * (float)brush->canvas->landform->easel.sheet.width));
}

static void draw_outline(const struct brush *brush, struct outline outline) {
    struct cells own = outline.cells, cells = cells_touched(brush, outline);
    for (int64_t y = cells.y; y < cells.y + cells.height; y++) {
        int64_t row = CLAMP(y, own.y, own.y + own.height - 1);
        for (int64_t x = cells.x; x < cells.x + cells.width; x++) {
            int64_t column = CLAMP(x, own.x, own.x + own.width - 1);
            float depth = outline.depths[cells_index(own, column, row)];
            depth -= fading_of(brush, depth) * (float)(llabs(x - column) + llabs(y - row));
            if (depth > 0.5F - brush->reach)
                touch(brush, (int32_t)cells_index(brush->canvas->level->cells, x, y), depth);
        }
    }
}

/* On a planet, a shape is drawn each time that it comes round. */
static void draw(const struct brush *brush) {
    const struct canvas *canvas = brush->canvas;
    int period = canvas->landform->erosion.period, turns = period ? 3 : 0;
    for (int turn = -turns; turn <= turns; turn++) {
        size_t mark = canvas->scratch->used;
        struct outline outline = outline_of(&brush->shape, turn * period, brush->reach,
                                            canvas->landform->easel.sheet, canvas->scratch);
        if (cells_count(outline.cells) > 0)
            draw_outline(brush, outline);
        scratch_rewind(canvas->scratch, mark);
    }
}

void brushes_draw(const struct canvas *canvas) {
    for (size_t i = 0; i < guide_count(canvas->landform->easel.guide); i++) {
        struct brush brush = brush_for(canvas->landform, i);
        dip(&brush, canvas);
        if (brush.shape.kind != SHAPE_RIVER)
            draw(&brush);
    }
}

static const struct {
    double measured, touched; /* seconds for a cell beside a segment, and for one under a shape */
} costs = {
    .measured = 1e-9,
    .touched = 1.5e-8,
};

double brushes_seconds(const struct landform *landform) {
    double seconds = 0, square = (double)landform->root_side * landform->root_side;
    for (size_t i = 0; i < guide_count(landform->easel.guide); i++) {
        struct brush brush = brush_for(landform, i);
        double work = outline_work(&brush.shape, brush.reach, landform->easel.sheet);
        seconds += costs.measured * work * (landform->erosion.period ? 2 : 1) +
                   costs.touched * MIN(work * (landform->easel.runs_on ? 4 : 1), square);
    }
    return seconds;
}
