#include "terrain/guide/brushes.h"

#include <stdlib.h>

#include "terrain/guide/outline.h"
#include "terrain/guide/paints.h"

static const struct {
    float fading;   /* cells by which a shape narrows for each cell beyond the sheet */
    float farthest; /* and the share of the sheet by which it has ended */
} drawing = {
    .fading = 0.3F,
    .farthest = 0.4F,
};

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
                paint_cell(brush, (int32_t)cells_index(brush->canvas->level->cells, x, y), depth);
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
        brush_dip(&brush, canvas);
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
