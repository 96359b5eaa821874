#include "terrain/guide/paints.h"

#include "terrain/ramp.h"

/* In SHORE, over which any ground rises from the sea. */
static const struct ramp coastal = {-0.01F, 0.09F};

/* Over a given height. */
#define HEADROOM 1.05F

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
    float shore = mix(was, MAX(was, brush_shore(brush, depth)), canvas_freedom(canvas, cell));
    if (shore == was)
        return;
    float rolling = CLAMP(0.7F + 0.25F * canvas->noises[3][cell], 0.2F, 1.5F);
    float plain = (float)MIN(canvas->landform->easel.lowland, 0.1) * rolling *
                  sqrtf(MAX(shore, 0.0F)) * smooth_step(coastal, shore);
    float gained = smooth_step(coastal, shore) - smooth_step(coastal, was);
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
    float shore = mix(was, MIN(was, -brush_shore(brush, depth)), canvas_freedom(canvas, cell));
    float kept = shore <= 0 ? 0 : smooth_step(coastal, shore) / smooth_step(coastal, was);
    arrays[SHORE][cell] = shore;
    arrays[HEIGHT][cell] *= kept;
    canvas->lowland[cell] *= kept;
    canvas->play[cell] = shore < was ? brush->play : canvas->play[cell];
    canvas->is_drawn_sea[cell] |= depth > MIN(brush->size / 4, COAST_BAND / 2);
    if (depth > 0)
        wipe(brush, cell);
}

static void lay_landscape(const struct brush *brush, int32_t cell, float depth) {
    const struct canvas *canvas = brush->canvas;
    float *const *arrays = canvas->level->arrays;
    float weight = brush_weight(brush, depth) * canvas_freedom(canvas, cell);
    if (weight == 0)
        return;
    float top = brush->summit > 0 ? brush->summit : canvas->lowland[cell] + brush->rise;
    float plain = brush->summit > 0 ? MIN(canvas->lowland[cell], top / 2) : canvas->lowland[cell];
    float low = MAX(plain, MIN(arrays[HEIGHT][cell], top / 2)); /* so that it has no moat */
    float height = mix(low, top, brush_profile(brush, cell, depth));
    height *= smooth_step(coastal, arrays[SHORE][cell]);
    arrays[HEIGHT][cell] = mix(arrays[HEIGHT][cell], height, weight);
    canvas->fresh[cell] = mix(canvas->fresh[cell], brush->carved, weight);
    canvas->marks->wettest[cell] =
        mix(canvas->marks->wettest[cell], (float)landscape_rows[brush->shape.kind].wettest, weight);
    if (depth > 0 || (depth > -FLAT_MARGIN && arrays[CEILING][cell] == NO_CEILING))
        arrays[CEILING][cell] = brush->summit > 0 ? HEADROOM * brush->shape.height : NO_CEILING;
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

void paint_cell(const struct brush *brush, int32_t cell, float drawn) {
    uint8_t *hold = &brush->canvas->holds[cell];
    if (*hold != HOLD_NONE && drawn <= 0)
        return;
    bool is_flat = brush->shape.kind == SHAPE_FLAT && !brush->canvas->landform->easel.is_draft;
    if (brush->shape.kind != SHAPE_LAND)
        *hold = !is_flat || drawn < -FLAT_MARGIN ? HOLD_NONE
                : drawn > 0                      ? HOLD_WITHIN
                                                 : HOLD_MARGIN;
    float depth = brush_frayed(brush, cell, drawn);
    brush->canvas->marks->is_drawn[cell] |= depth > 0;
    if (brush->shape.kind == SHAPE_SEA) {
        sink_sea(brush, cell, depth);
    } else if (brush->shape.kind == SHAPE_LAKE || brush->shape.kind == SHAPE_FLAT) {
        raise_land(brush, cell,
                   depth + (brush->canvas->landform->easel.is_draft ? 0.5F : ASHORE_BAND));
        lay_level(brush, cell, depth);
    } else {
        raise_land(brush, cell, depth);
        if (brush->shape.kind < LANDSCAPE_COUNT)
            lay_landscape(brush, cell, depth);
        else if (depth > 0 && brush->canvas->marks->roles[cell] == ROLE_LAKE)
            wipe(brush, cell);
    }
}
