/* The `continents` algorithm: a planet on a web map, which repeats from west to east. planet/ gives
 * its broad shape and its landscapes, and eroded/ does the rest. */
#include "base/mercator.h"
#include "terrain/eroded/eroded.h"
#include "terrain/guide/guide.h"
#include "terrain/planet/geology.h"
#include "terrain/planet/latitude.h"
#include "terrain/random.h"

enum { LAND, SCATTER, MOUNTAINS, LANDSCAPE, WIND_ANGLE, RAININESS, LAKES, GUIDE };

static const struct param params[] = {
    [LAND] = {"land", PARAM_NUMBER, "0.33", 0.02, 0.65,
              .description = "The share of the world that is land."},
    [SCATTER] = {"scatter", PARAM_NUMBER, "0", 0, 1,
                 .description = "Breaks the continents up. 1 leaves only islands."},
    [MOUNTAINS] = {"mountains", PARAM_NUMBER, "1", 0, 2,
                   .description = "How much of the land the mountain belts take. 0 leaves hills."},
    [LANDSCAPE] = {LANDSCAPE_PARAM,
                   .description =
                       "Makes all the land one kind. With auto, geology and climate decide."},
    [WIND_ANGLE] = {WIND_ANGLE_PARAM},
    [RAININESS] = {RAININESS_PARAM},
    [LAKES] = {LAKES_PARAM},
    [GUIDE] = {GUIDE_PARAM},
};

enum { ROOT_SIDE = 256 };

static enum landscape chosen_landscape(const struct world *world) {
    return (enum landscape)settings_word(&world->own, LANDSCAPE);
}

static bool fill_shape(const struct world *world, const struct window *window,
                       const struct workspace *workspace, const struct land_shape *shape) {
    struct geology geology = {.mountains = (float)settings_number(&world->own, MOUNTAINS),
                              .chosen = chosen_landscape(world)};
    struct crust crust = {world, workspace->scratch, (float)settings_number(&world->own, SCATTER)};
    if (!crust_sea_level(crust, settings_number(&world->own, LAND), workspace->memos,
                         &geology.sea_level))
        return false;
    for (int j = 0, at = 0; j < window->height; j++) {
        size_t mark = workspace->scratch->used;
        struct crust_row row = crust_row_of(&crust, window, j);
        for (int i = 0; i < window->width; i++, at++) {
            struct ground ground = geology_at(&geology, &row, i);
            shape->shore[at] = ground.shore;
            shape->height[at] = ground.height;
            shape->steepness[at] = ground.steepness;
            shape->across[at] = row.tectonics[i].across * (float)(world->extent / (2 * PI));
            shape->kinds[at] = (int32_t)ground.landscape;
        }
        scratch_rewind(workspace->scratch, mark);
    }
    return true;
}

static double sea_temperature(const struct world *world, double y) {
    return latitude_temperature((landform_across(y, world->extent) + 1) / 2);
}

/* A landscape that is chosen brings its own climate. */
static void weather(const struct landform *landform, const struct level *level, float *moisture) {
    const struct world *world = landform->world;
    enum landscape chosen = chosen_landscape(world);
    struct window window = cells_window(level->cells, landform->erosion.root_cell, true);
    for (int j = 0, at = 0; j < window.height; j++) {
        float temperature = (float)sea_temperature(world, window_y(&window, j));
        for (int i = 0; i < window.width; i++, at++) {
            struct ground ground = {.height = level->arrays[HEIGHT][at],
                                    .landscape = level_landscape(level, at)};
            if (chosen == LANDSCAPE_COUNT)
                level_kinds(level)[at] =
                    (int32_t)geology_weathered(ground, (struct weather){temperature, moisture[at]});
            else
                moisture[at] *= (float)landscape_rows[chosen].wettest;
        }
    }
}

static struct landform landform_of(const struct world *world) {
    double lakes = settings_number(&world->own, LAKES);
    return guide_landform((struct landform){
        .world = world,
        .root_side = ROOT_SIDE,
        .rim = POLAR_SEA,
        .erosion = {.seed = ~world->seed,
                    .root_cell = world->extent / ROOT_SIDE,
                    .period = ROOT_SIDE,
                    .scale = 1,
                    .unit_slope = 1 / PLANET_SUMMIT,
                    .is_mixed = chosen_landscape(world) == LANDSCAPE_COUNT,

                    .shore_noise = 0.03,
                    .patchiness = 0.24,
                    .river_width = 0.0005,
                    .floodplain = 1,
                    .least_river = 1e6,
                    .great_river = 5e9,
                    .tide = 0.0012,
                    .lakes = 0.003 * lakes,
                    .wind = exact_from_bearing(settings_number(&world->own, WIND_ANGLE))},
        .climate = {.wetness = 1.15 * settings_number(&world->own, RAININESS),
                    .drying = 1.7,
                    .shadow = 1.1,
                    .by_latitude = latitude_rain,
                    .weather = weather},
        .shelf = 0.075,
        .incision = 0.6,
        .river_fall = INFINITY,
        .largest_basin = 310,
        .root_lakes = 0.02 * lakes,
        .root_lake_reach = 2,
        .square_seconds = 0.1,
        .easel = {&world->own.values[GUIDE],
                  {0, 0, ROOT_SIDE, ROOT_SIDE},
                  .shore_slope = 0.05,
                  .lowland = 0.04},
        .shape = fill_shape,
    });
}

const struct algorithm continents_algorithm = {
    .name = "continents",
    .description = "An Earth-sized planet with plates, climate, eight landscapes and rivers.",
    .revision = 2,
    .params = PARAM_TABLE(params),
    .extent = MERCATOR_EXTENT,
    .min_elevation = -7000,
    .max_elevation = PLANET_SUMMIT,
    .settle = guide_settle,
    .largest_basin = 0.1,
    .is_planet = true,
    .sea_temperature = sea_temperature,
    ERODED_ALGORITHM(landform_of),
};
