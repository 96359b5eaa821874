#include "terrain/guide/outline.h"

#include "terrain/guide/distance.h"

static size_t segments_of(const struct shape *shape) {
    return shape->is_filled ? shape->count : MAX(shape->count - 1, 1);
}

static struct spot shifted(const struct shape *shape, size_t index, double shift) {
    struct spot spot = shape_point(shape, index);
    return (struct spot){spot.x + shift, spot.y};
}

/* No sheet is this many cells across. */
#define FARTHEST 4096.0

static double reach_of(const struct shape *shape, double reach) {
    double within = shape->is_filled ? MIN(2 * shape_size(shape), OUTLINE_DEEPEST) : 0;
    return MAX(MIN(shape->radius, FARTHEST) + MIN(reach, FARTHEST), within);
}

static struct cells bounds_of(const struct shape *shape, double shift, double reach) {
    struct spot low, high;
    shape_box(shape, &low, &high);
    low.x += shift;
    high.x += shift;
    return cells_near(low, high, reach);
}

/* Each side adds a turn to every cell east of where it crosses a row. */
static const int32_t *windings_of(const struct shape *shape, double shift, struct cells cells,
                                  struct scratch *scratch) {
    int32_t *turns = SCRATCH_ZEROS(scratch, int32_t, cells_count(cells));
    for (size_t i = 0; shape->is_filled && i < shape->count; i++) {
        struct spot a = shifted(shape, i, shift), b = shifted(shape, i + 1, shift);
        int64_t first = (int64_t)ceil(MIN(a.y, b.y) - 0.5),
                end = (int64_t)ceil(MAX(a.y, b.y) - 0.5);
        for (int64_t y = MAX(first, cells.y); y < MIN(end, cells.y + cells.height); y++) {
            double crossing = spot_between(a, b, ((double)y + 0.5 - a.y) / (b.y - a.y)).x;
            int64_t x = MAX((int64_t)ceil(crossing - 0.5), cells.x);
            if (x < cells.x + cells.width)
                turns[cells_index(cells, x, y)] += b.y > a.y ? 1 : -1;
        }
    }
    for (ptrdiff_t j = 0; shape->is_filled && j < cells.height; j++)
        for (ptrdiff_t i = 1; i < cells.width; i++)
            turns[j * cells.width + i] += turns[j * cells.width + i - 1];
    return turns;
}

/* A side that runs along the sheet's edge, or beyond it, is no edge of the shape. */
static bool lies_along_edge(struct spot a, struct spot b, struct cells sheet) {
    struct spot first = {(double)sheet.x + 0.5, (double)sheet.y + 0.5};
    struct spot last = {first.x + sheet.width - 1, first.y + sheet.height - 1};
    return MAX(a.x, b.x) < first.x || MIN(a.x, b.x) > last.x || MAX(a.y, b.y) < first.y ||
           MIN(a.y, b.y) > last.y;
}

struct outline outline_of(const struct shape *shape, double shift, double reach, struct cells sheet,
                          struct scratch *scratch) {
    double farthest = reach_of(shape, reach);
    struct outline outline = {cells_shared(sheet, bounds_of(shape, shift, farthest))};
    size_t count = cells_count(outline.cells);
    float *depths = outline.depths = SCRATCH_ARRAY(scratch, float, count);
    for (size_t i = 0; i < count; i++)
        depths[i] = (float)(farthest * farthest);
    for (size_t i = 0; count > 0 && i < segments_of(shape); i++) {
        struct spot a = shifted(shape, i, shift), b = shifted(shape, i + 1, shift);
        if (!shape->is_filled || !lies_along_edge(a, b, sheet))
            SIMD(distance_to_segment, a, b, farthest, outline.cells, depths);
    }
    const int32_t *turns = windings_of(shape, shift, outline.cells, scratch);
    for (size_t i = 0; i < count; i++)
        depths[i] =
            (float)MIN(shape->radius, FARTHEST) + (turns[i] ? sqrtf(depths[i]) : -sqrtf(depths[i]));
    return outline;
}

double outline_work(const struct shape *shape, double reach, struct cells sheet) {
    double farthest = reach_of(shape, reach), work = 0;
    for (size_t i = 0; i < segments_of(shape); i++) {
        struct cells near = cells_near(shape_point(shape, i), shape_point(shape, i + 1), farthest);
        work += (double)MIN(near.width, sheet.width) * MIN(near.height, sheet.height);
    }
    return work;
}
