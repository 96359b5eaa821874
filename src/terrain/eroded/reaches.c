#include "terrain/eroded/reaches.h"

#include "terrain/range.h"

static struct reach reach_of(const struct world *world, const struct pen *pen,
                             const struct level *level, const struct bend *bend,
                             const struct field *field) {
    double area = pen->cell * pen->cell, ticks = pen->cell / field->window.spacing * WINDOW_TICKS;
    ptrdiff_t at = cells_index(level->cells, bend->column, bend->row);
    int way = level_ways(level)[at];
    double cells = level->arrays[field_has(field, LAYER_FLOW) ? TALLY : AREA][at];
    struct reach reach = {
        bend->row,
        bend->column,
        bend->row + way_y[way],
        bend->column + way_x[way],
        .flow = (float)(cells * area / SQUARE_KILOMETRE),
        .width = (float)(2 * pen->erosion->river_width * sqrt(bend->discharge * area)),
        .size = (float)(bend->discharge * area / pen_least(pen->erosion->least_river, pen->pixel)),
    };
    for (int n = 0; n <= BEND_STEPS; n++) {
        reach.x_ticks[n] = llround(bend->nodes[n].x * ticks);
        reach.y_ticks[n] = llround(bend->nodes[n].y * ticks);
        reach.surface[n] =
            soft_limit(level->arrays[HEIGHT][at], SPLIT_KNEE) * (float)world->max_elevation;
        at = level_beside(level, at, level_ways(level)[at]);
    }
    return reach;
}

bool reaches_list(const struct world *world, const struct pen *pen, const struct level *level,
                  struct cells cells, struct scratch *scratch, const struct field *field) {
    struct bends bends = pen_bends(pen, level, cells, INFINITY, scratch);
    struct reach *reaches = blob_extend(field->reaches, bends.count * sizeof *reaches);
    for (size_t i = 0; reaches && i < bends.count; i++)
        reaches[i] = reach_of(world, pen, level, &bends.items[i], field);
    return reaches != NULL;
}
