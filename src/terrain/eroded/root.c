/* A square's memo covers only what is inside its rim. The rim is open sea and comes straight from
 * the shape, so a tile at a square's edge does not have to make the neighbouring squares. */
#include "terrain/eroded/root.h"

#include <string.h>

#include "base/samples.h"
#include "terrain/eroded/rain.h"
#include "terrain/eroded/spot.h"
#include "terrain/eroded/square.h"
#include "terrain/range.h"

/* A memo holds a level's arrays, and then this one. */
enum { MOISTURE = ROOT_ARRAYS, SQUARE_ARRAYS };

struct square {
    const struct landform *landform;
    const struct workspace *workspace;
    struct cells cells;
};

static struct blob *make_square(const void *context) {
    const struct square *square = context;
    struct scratch *scratch = square->workspace->scratch;
    size_t mark = scratch->used, count = cells_count(square->cells);
    struct blob *memo = NULL;
    float *memory = blob_extend(&memo, sizeof(float) * SQUARE_ARRAYS * count);
    if (!memory)
        return NULL;
    struct level level = level_in_memory(square->cells, ROOT_ARRAYS, memory);
    if (!square_lay_down(square->landform, square->workspace, &level) ||
        !square_simulate(square->landform, square->workspace, &level, memory + MOISTURE * count)) {
        blob_release(memo);
        return NULL;
    }

    scratch_rewind(scratch, mark);
    return memo;
}

/* The cells of the square that holds a cell, less the rim but for one ring of it. */
static struct cells square_around(const struct landform *landform, int64_t x, int64_t y) {
    int side = landform->root_side;
    struct cells whole = {landform_square(landform, x), landform_square(landform, y), side, side};
    struct cells inner = cells_grown(whole, 1 - (int)(landform->rim * side));
    return landform->erosion.period ? (struct cells){whole.x, inner.y, whole.width, inner.height}
                                    : inner;
}

static struct blob *square_memo(const struct square *square) {
    struct square first_like = *square;
    first_like.cells.x = erosion_column(&square->landform->erosion, 0, square->cells.x);
    struct key key = KEY_WITHIN(&square->landform->world->key, "root", square->landform->root_side,
                                first_like.cells.x, square->cells.y);
    return memo_get(square->workspace->memos, &key, MEMO_SLOW, make_square, &first_like);
}

/* Copies arrays `first` up to `end` of one square, where it overlaps the cells. */
static bool copy_square(const struct square *square, struct cells cells, int first, int end,
                        float *const *arrays) {
    struct cells shared = cells_shared(square->cells, cells);
    if (cells_count(shared) == 0)
        return true;
    struct blob *memo = square_memo(square);
    if (!memo)
        return false;
    for (int array = first; array < end; array++) {
        const float *from = (const float *)memo->bytes + (size_t)array * cells_count(square->cells);
        for (int64_t y = shared.y; y < shared.y + shared.height; y++)
            memcpy(arrays[array - first] + cells_index(cells, shared.x, y),
                   from + cells_index(square->cells, shared.x, y),
                   sizeof(float) * (size_t)shared.width);
    }
    blob_release(memo);
    return true;
}

static bool copy_squares(const struct landform *landform, const struct workspace *workspace,
                         struct cells cells, int first, int end, float *const *arrays) {
    int64_t side = landform->root_side;
    for (int64_t y = landform_square(landform, cells.y); y < cells.y + cells.height; y += side)
        for (int64_t x = landform_square(landform, cells.x); x < cells.x + cells.width; x += side)
            if (!copy_square(&(struct square){landform, workspace, square_around(landform, x, y)},
                             cells, first, end, arrays))
                return false;
    return true;
}

/* Lays down one part of the rim, and copies it into the level. */
static bool fill_rim(const struct landform *landform, const struct workspace *workspace,
                     struct cells band, const struct level *level) {
    struct cells part = cells_shared(band, level->cells);
    if (cells_count(part) == 0)
        return true;
    size_t mark = workspace->scratch->used;
    struct level rim = level_in_scratch(part, workspace->scratch);
    bool laid = square_lay_down(landform, workspace, &rim);
    if (laid)
        level_copy(&rim, part, ROOT_ARRAYS, level);
    scratch_rewind(workspace->scratch, mark);
    return laid;
}

bool root_fill(const struct landform *landform, const struct workspace *workspace,
               struct level *level) {
    struct cells cells = level->cells;
    int64_t side = landform->root_side;
    int rim = (int)square_around(landform, 0, 0).y - landform->origin;
    bool filled = copy_squares(landform, workspace, cells, 0, ROOT_ARRAYS, level->arrays);
    for (int64_t x = landform_square(landform, cells.x);
         !landform->erosion.period && x - rim < cells.x + cells.width; x += side)
        filled = filled && fill_rim(landform, workspace,
                                    (struct cells){x - rim, cells.y, 2 * rim, cells.height}, level);
    for (int64_t y = landform_square(landform, cells.y); y - rim < cells.y + cells.height;
         y += side)
        filled = filled && fill_rim(landform, workspace,
                                    (struct cells){cells.x, y - rim, cells.width, 2 * rim}, level);
    return filled;
}

bool root_moisture(const struct landform *landform, const struct workspace *workspace,
                   struct cells cells, float *moisture) {
    SIMD(samples_set, moisture, cells_count(cells), SEA_MOISTURE);
    return copy_squares(landform, workspace, cells, MOISTURE, SQUARE_ARRAYS, &moisture);
}

/* Each sample is the mean of four places around it. */
static void show_sample(const struct landform *landform, const struct level *home,
                        struct spot place, double spacing, const struct land_shape *shape,
                        ptrdiff_t at) {
    const struct erosion *erosion = &landform->erosion;
    float weight = (float)detail_weight(landform->world->extent / spacing) / 4;
    float shore = shape->shore[at], height = shape->height[at];
    for (int n = 0; n < 4; n++) {
        struct spot quarter = {(place.x + spacing * (n % 2 - 0.5) / 2) / erosion->root_cell,
                               (place.y + spacing * ((n > 1) - 0.5) / 2) / erosion->root_cell};
        ptrdiff_t cell = erosion_root_cell(erosion, home->cells, quarter);
        if (cell < 0)
            continue;
        shape->shore[at] += weight * (home->arrays[SHORE][cell] - shore);
        shape->height[at] +=
            weight * (home->arrays[landform->erosion.has_means ? MEAN : HEIGHT][cell] - height);
        shape->kinds[at] = (int32_t)level_landscape(home, cell);
    }
    shape->height[at] = shape->shore[at] > 0 ? MAX(shape->height[at], TINY) : 0;
}

bool root_show(const struct landform *landform, const struct workspace *workspace,
               const struct window *window, const struct land_shape *shape) {
    struct square square = {landform, workspace, square_around(landform, 0, 0)};
    double cell = landform->erosion.root_cell;
    if (window_y(window, window->height) < (double)square.cells.y * cell ||
        window_y(window, -1) > (double)(square.cells.y + square.cells.height) * cell)
        return true;
    struct blob *memo = square_memo(&square);
    if (!memo)
        return false;
    struct level home = level_in_memory(square.cells, ROOT_ARRAYS, (float *)memo->bytes);
    for (int j = 0; j < window->height; j++)
        for (int i = 0; i < window->width; i++)
            show_sample(landform, &home, (struct spot){window_x(window, i), window_y(window, j)},
                        window->spacing, shape, (ptrdiff_t)j * window->width + i);
    blob_release(memo);
    return true;
}
