/* A square's memo covers only what is inside its rim. The rim is open sea and comes straight from
 * the shape, so a tile at a square's edge does not have to make the neighbouring squares. */
#include "terrain/eroded/root.h"

#include <string.h>

#include "base/samples.h"
#include "terrain/eroded/drain.h"
#include "terrain/eroded/lakes.h"
#include "terrain/eroded/marks.h"
#include "terrain/eroded/rain.h"
#include "terrain/eroded/spot.h"
#include "terrain/eroded/straits.h"
#include "terrain/random.h"
#include "terrain/range.h"

/* A memo holds a level's arrays, and then this one. */
enum { MOISTURE = ROOT_ARRAYS, SQUARE_ARRAYS };

struct square {
    const struct landform *landform;
    const struct workspace *workspace;
    struct cells cells;
};

/* The shape, and everything else as it is at sea. */
static bool lay_down(const struct landform *landform, const struct workspace *workspace,
                     const struct level *level) {
    struct cells cells = level->cells;
    struct window window = cells_window(cells, landform->erosion.root_cell, true);
    struct land_shape shape = {level->arrays[SHORE], level->arrays[HEIGHT],
                               level->arrays[STEEPNESS], level->arrays[ACROSS], level_kinds(level)};
    if (!landform_shape(landform, &window, workspace, &shape))
        return false;
    for (int j = 0; j < cells.height; j++) {
        uint64_t row = random_branch(~landform->erosion.seed, cells.y + j);
        for (int i = 0; i < cells.width; i++) {
            uint64_t bits = random_branch(row, erosion_column(&landform->erosion, 0, cells.x + i));
            ptrdiff_t at = j * cells.width + i;
            level->arrays[NODE_X][at] = 0.5F + NODE_SPREAD * random_signed((uint32_t)bits);
            level->arrays[NODE_Y][at] = 0.5F + NODE_SPREAD * random_signed((uint32_t)(bits >> 32));
            level->arrays[SHELTER][at] = level->arrays[VALLEY][at] = level->arrays[BARS][at] = 0;
            level->arrays[SAND][at] = level->arrays[MEAN][at] = level->arrays[LIFT][at] = 0;
            level->arrays[CEILING][at] = NO_CEILING;
            level->arrays[RUNOFF][at] = rain_runoff(SEA_MOISTURE);
            level->arrays[BANK][at] = level->arrays[PLAIN][at] = BANK_REACH;
            level->arrays[LAKE][at] = LAKE_REACH;
            level_make_still(level, at);
        }
    }
    return true;
}

static void found_lakes(const struct landform *landform, const struct level *level,
                        struct scratch *scratch) {
    const struct erosion *erosion = &landform->erosion;
    struct sheet sheet = sheet_of(level->cells);
    struct character character = erosion_character(erosion, 0);
    struct founding founding = {
        erosion, &character, 0, landform->root_lakes, landform->root_lake_reach, .is_whole = true};
    lakes_found(&founding, level, &sheet, scratch);
}

/* Dunes take this many of the landscapes' metres to die away. */
#define DUNES_FADE 1000

static void spread_sand(const struct landform *landform, const struct level *level,
                        struct scratch *scratch) {
    float *sand = level->arrays[SAND], most = 0;
    for (size_t i = 0; i < cells_count(level->cells); i++) {
        sand[i] = (float)landscape_rows[level_landscape(level, (ptrdiff_t)i)].sand;
        most = MAX(most, sand[i]);
    }
    int reach = (int)(DUNES_FADE * landform->erosion.scale / landform->erosion.root_cell);
    if (most > 0 && reach > 0)
        level_blur(level->cells, reach, scratch, sand);
}

static bool simulate(const struct landform *landform, const struct workspace *workspace,
                     const struct level *level, float *moisture) {
    struct scratch *scratch = workspace->scratch;
    struct marks marks = marks_none(level->cells, scratch);
    if (!landform->sculpt)
        straits_open(level, NULL, NULL, scratch);
    else if (!landform->sculpt(landform, workspace, level, &marks))
        return false;
    size_t bytes = sizeof(float) * cells_count(level->cells);
    if (landform->erosion.has_means)
        memcpy(level->arrays[MEAN], level->arrays[HEIGHT], bytes);
    struct drainage drainage = drain_level(landform, level, &marks, scratch);
    rain_on(landform, level, scratch, moisture);
    if (landform->climate.weather)
        landform->climate.weather(landform, level, moisture);
    marks_weather(&marks, level, moisture);
    spread_sand(landform, level, scratch);
    for (size_t i = 0; i < cells_count(level->cells); i++)
        level->arrays[RUNOFF][i] = marks.roles[i] == ROLE_FLAT ? 0 : rain_runoff(moisture[i]);
    drain_runoff(drainage, level, &marks);
    marks_flood_lakes(&marks, level);
    if (landform->correct)
        landform->correct(landform, level, &marks, drainage, scratch);
    found_lakes(landform, level, scratch);
    memcpy(level->arrays[VALLEY], level->arrays[HEIGHT], bytes);
    return true;
}

static struct blob *make_square(const void *context) {
    const struct square *square = context;
    struct scratch *scratch = square->workspace->scratch;
    size_t mark = scratch->used, count = cells_count(square->cells);
    struct blob *memo = NULL;
    float *memory = blob_extend(&memo, sizeof(float) * SQUARE_ARRAYS * count);
    if (!memory)
        return NULL;
    struct level level = level_in_memory(square->cells, ROOT_ARRAYS, memory);
    if (!lay_down(square->landform, square->workspace, &level) ||
        !simulate(square->landform, square->workspace, &level, memory + MOISTURE * count)) {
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
    bool laid = lay_down(landform, workspace, &rim);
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
