/* Spreads the height of each river that has a floor to the ground around it, as a smooth surface.
 * Farther out than that reaches, a coarser level has done so already. Open water at the level of
 * the sea stays at that level, so a side valley hangs above a fjord and does not tilt it. */
#include "terrain/eroded/floors.h"
#include "terrain/eroded/steps/upsample.h"

enum { REACH = 3, VALLEYS_HALO = 2 * (REACH + BEND_STEPS) + 1 }; /* in parents, and in children */

static const struct {
    float inherited; /* the weight of the parent's own value, beside the smallest river's */
    float shore;     /* parents beyond the edge of such water that stay as level as it */
} valley = {
    .inherited = 0.002F,
    .shore = 1.5F,
};

/* Laid out as step_parent_cells(). */
struct means {
    struct cells cells;
    float *shifts, *weights; /* the weighted sum of what is to be added, and of its weights */
    const float *heights;
};

struct source {
    int column, row;
    float x, y, height, rise, weight;
};

static void spread(const struct means *means, struct source source) {
    int first = MAX(source.column - REACH, 0),
        end = MIN(source.column + REACH + 1, means->cells.width);
    for (int j = MAX(source.row - REACH, 0); j < MIN(source.row + REACH + 1, means->cells.height);
         j++) {
        float south = (float)(j - source.row) + 0.5F - source.y;
        ptrdiff_t row = (ptrdiff_t)j * means->cells.width;
#pragma GCC ivdep
        for (int i = first; i < end; i++) {
            float east = (float)(i - source.column) + 0.5F - source.x;
            float squared = east * east + south * south;
            float near = MAX(1 - squared * (1.0F / (REACH * REACH)), 0.0F);
            float weight = source.weight * (near * near) * (near * near);
            float height = source.height + source.rise * sqrtf(squared);
            means->shifts[row + i] += weight * (height - means->heights[row + i]);
            means->weights[row + i] += weight;
        }
    }
}

/* Fans rise from a river only until its own floodplain is wide enough to show. */
static void spread_bend(const struct refinement *work, const struct means *means,
                        const struct bend *bend) {
    double size = 2 * work->character.size, radius = floor_radius(work->erosion, bend, size);
    if (radius < FLOOR_WIDE / 2)
        return;
    bool has_fans = bend->discharge < rivers_discharge(work->erosion, RIVER_MEANDERING) &&
                    !floor_is_drowned(work->erosion, bend);
    float fans = has_fans ? (float)landscape_rows[bend->landscape].troughs.fans : 0;
    int column = (int)(bend->column - means->cells.x), row = (int)(bend->row - means->cells.y);
    ptrdiff_t at = cells_index(work->parent->cells, bend->column, bend->row);
    spread(means,
           (struct source){column, row, work->parent->arrays[NODE_X][at],
                           work->parent->arrays[NODE_Y][at], work->parent->arrays[HEIGHT][at],
                           2 * work->character.steep * fans, (float)(radius * radius)});
}

/* Lowers the heights around a fjord's bend to its own. */
static void drown_bend(const struct refinement *work, const struct bend *bend, struct cells cells,
                       float *heights) {
    double fjord = floor_fjord(work->erosion, bend, 2 * work->character.size);
    if (2 * fjord < RIVER_WIDE)
        return;
    double radius = fjord + valley.shore;
    struct cells near =
        cells_shared(cells, cells_grown((struct cells){bend->column, bend->row, 1, 1}, REACH));
    for (int64_t y = near.y; y < near.y + near.height; y++) {
        for (int64_t x = near.x; x < near.x + near.width; x++) {
            double east = (double)x + 0.5 - bend->nodes[0].x,
                   south = (double)y + 0.5 - bend->nodes[0].y;
            float *height = &heights[cells_index(cells, x, y)];
            if (east * east + south * south < radius * radius)
                *height = MIN(*height, bend->height);
        }
    }
}

/* Whatever the rivers around say, water that is at the level of the sea does not rise again. */
static void hold_sea_level(const struct refinement *work, const struct means *means) {
    if (is_all_above(work, BANK, valley.shore))
        return;
    const float *bank = copy_of_parents(work, BANK);
    float sea = (float)erosion_sea_level(work->erosion);
    for (size_t i = 0; i < cells_count(means->cells); i++)
        if (bank[i] < valley.shore && means->heights[i] < sea)
            means->shifts[i] = MIN(means->shifts[i], 0.0F);
}

STEP(valleys, .halo = VALLEYS_HALO, .reads = BIT(VALLEY), .writes = BIT(VALLEY)) {
    struct cells cells = step_parent_cells(work->level.cells);
    struct bends bends = step_floor_bends(work);
    work->sheet.spoilt += VALLEYS_HALO;
    if (bends.count == 0)
        return;
    size_t count = cells_count(cells);
    float *heights = copy_of_parents(work, VALLEY);
    struct means means = {cells, SCRATCH_ZEROS(work->scratch, float, count),
                          SCRATCH_ZEROS(work->scratch, float, count), heights};
    for (const struct bend *bend = bends.items; bend < bends.items + bends.count; bend++)
        spread_bend(work, &means, bend);
    hold_sea_level(work, &means);
    for (size_t i = 0; i < count; i++)
        heights[i] += means.shifts[i] / (means.weights[i] + valley.inherited);
    for (const struct bend *bend = bends.items; bend < bends.items + bends.count; bend++)
        drown_bend(work, bend, cells, heights);
    upsample_copy(work, heights, work->level.arrays[VALLEY]);
}
