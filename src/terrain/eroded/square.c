#include "terrain/eroded/square.h"

#include <string.h>

#include "terrain/eroded/drain.h"
#include "terrain/eroded/lakes.h"
#include "terrain/eroded/marks.h"
#include "terrain/eroded/rain.h"
#include "terrain/eroded/straits.h"
#include "terrain/random.h"

bool square_lay_down(const struct landform *landform, const struct workspace *workspace,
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

bool square_simulate(const struct landform *landform, const struct workspace *workspace,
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
