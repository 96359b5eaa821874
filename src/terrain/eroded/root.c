/* A square's memo covers only what is inside its rim. The rim is open sea and comes straight from
 * the shape, so a tile at a square's edge does not have to make the neighbouring squares. */
#include "terrain/eroded/root.h"

#include <string.h>

#include "base/samples.h"
#include "terrain/eroded/drain.h"
#include "terrain/eroded/lakes.h"
#include "terrain/eroded/rain.h"
#include "terrain/eroded/straits.h"
#include "terrain/random.h"

/* A memo holds a level's arrays, and then this one. */
enum { MOISTURE = KEPT_ARRAYS, SQUARE_ARRAYS };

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
            level->arrays[SHELTER][at] = level->arrays[VALLEY][at] = 0;
            level->arrays[SAND][at] = 0;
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

static void simulate(const struct landform *landform, const struct level *level,
                     struct scratch *scratch, float *moisture) {
    straits_open(level, scratch);
    struct drainage drainage = drain_level(landform, level, scratch);
    rain_on(landform, level, scratch, moisture);
    if (landform->climate.weather)
        landform->climate.weather(landform, level, moisture);
    for (size_t i = 0; i < cells_count(level->cells); i++) {
        level->arrays[SAND][i] = (float)landscape_rows[level_landscape(level, (ptrdiff_t)i)].sand;
        level->arrays[RUNOFF][i] = rain_runoff(moisture[i]);
    }
    drain_runoff(drainage, level);
    found_lakes(landform, level, scratch);
    memcpy(level->arrays[VALLEY], level->arrays[HEIGHT], sizeof(float) * cells_count(level->cells));
}

static struct blob *make_square(const void *context) {
    const struct square *square = context;
    struct scratch *scratch = square->workspace->scratch;
    size_t mark = scratch->used, count = cells_count(square->cells);
    struct blob *memo = NULL;
    float *memory = blob_extend(&memo, sizeof(float) * SQUARE_ARRAYS * count);
    if (!memory)
        return NULL;
    struct level level = level_in_memory(square->cells, memory);
    if (!lay_down(square->landform, square->workspace, &level)) {
        blob_release(memo);
        return NULL;
    }
    simulate(square->landform, &level, scratch, memory + MOISTURE * count);
    scratch_rewind(scratch, mark);
    return memo;
}

/* The cells of the square that holds a cell, less the rim but for one ring of it. */
static struct cells square_around(const struct landform *landform, int64_t x, int64_t y) {
    int side = landform->root_side;
    struct cells whole = {x & -(int64_t)side, y & -(int64_t)side, side, side};
    struct cells inner = cells_grown(whole, 1 - (int)(landform->rim * side));
    return landform->erosion.period ? (struct cells){whole.x, inner.y, whole.width, inner.height}
                                    : inner;
}

/* Copies arrays `first` up to `end` of one square, where it overlaps the cells. */
static bool copy_square(const struct square *square, struct cells cells, int first, int end,
                        float *const *arrays) {
    struct cells shared = cells_shared(square->cells, cells);
    if (cells_count(shared) == 0)
        return true;
    struct square first_like = *square;
    first_like.cells.x = erosion_column(&square->landform->erosion, 0, square->cells.x);
    struct key key =
        KEY_WITHIN(&square->landform->world->key, "root", first_like.cells.x, square->cells.y);
    struct blob *memo =
        memo_get(square->workspace->memos, &key, MEMO_SLOW, make_square, &first_like);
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
    for (int64_t y = cells.y & -side; y < cells.y + cells.height; y += side)
        for (int64_t x = cells.x & -side; x < cells.x + cells.width; x += side)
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
        level_copy(&rim, part, level);
    scratch_rewind(workspace->scratch, mark);
    return laid;
}

bool root_fill(const struct landform *landform, const struct workspace *workspace,
               struct level *level) {
    struct cells cells = level->cells;
    int64_t side = landform->root_side;
    int rim = (int)square_around(landform, 0, 0).y;
    bool filled = copy_squares(landform, workspace, cells, 0, KEPT_ARRAYS, level->arrays);
    for (int64_t x = cells.x & -side; !landform->erosion.period && x - rim < cells.x + cells.width;
         x += side)
        filled = filled && fill_rim(landform, workspace,
                                    (struct cells){x - rim, cells.y, 2 * rim, cells.height}, level);
    for (int64_t y = cells.y & -side; y - rim < cells.y + cells.height; y += side)
        filled = filled && fill_rim(landform, workspace,
                                    (struct cells){cells.x, y - rim, cells.width, 2 * rim}, level);
    return filled;
}

bool root_moisture(const struct landform *landform, const struct workspace *workspace,
                   struct cells cells, float *moisture) {
    SIMD(samples_set, moisture, cells_count(cells), SEA_MOISTURE);
    return copy_squares(landform, workspace, cells, MOISTURE, SQUARE_ARRAYS, &moisture);
}
