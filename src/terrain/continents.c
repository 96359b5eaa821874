/* The `continents` algorithm: each `extent` square is a planet, with continents in one ocean,
 * mountain belts, and climate by latitude. This file gives the broad shape; eroded/ does the rest.
 */
#include <stdlib.h>

#include "terrain/eroded/eroded.h"
#include "terrain/random.h"
#include "terrain/range.h"

enum { LAND, MOUNTAINS, WIND_ANGLE };

static const struct param params[] = {
    [LAND] = {"land", PARAM_NUMBER, "0.33", 0.02, 0.65,
              .description = "The share of the world that is land."},
    [MOUNTAINS] = {"mountains", PARAM_NUMBER, "1", 0, 2,
                   .description = "How much of the land the mountain belts take. 0 leaves hills."},
    [WIND_ANGLE] = {"wind_angle", PARAM_NUMBER, "270", 0, 360,
                    .description =
                        "The bearing that the wind comes from. Deserts lie downwind of ranges."},
};

/* Each has its own branch of the seed. */
enum { CRUST, OCEANS, ISLANDS, BELTS, UPLIFT, UPLANDS, FOLDS, EROSION };

enum { ROOT_SIDE = 256, SURVEY_SIDE = 96 };

/* Erosion carves peaks about twice as high as the root, and they must not reach the top of the
 * range. */
#define HIGHEST_ROOT 0.47F

#define RIM 0.012
/* The crust is at least this low at the rim, and the sea level is always higher. */
#define RIM_CRUST (-0.62F)

/* From 0 inside a square to 1 at its rim. Noise moves the start of the slope, so that no coast runs
 * straight along it. */
static float sinking(float east, float south, float noise) {
    float start = 0.7F + 0.3F * noise, end = 1 - 2 * (float)RIM;
    start = CLAMP(start, 0.45F, 0.88F);
    float inside = (1 - smooth_step(start, end, east)) * (1 - smooth_step(start, end, south));
    return (1 - inside) * (1 - inside);
}

/* The crust is land where it is above the sea level. Oceans part it along the lines where another
 * noise is zero, and it sinks towards each square's rim. */
static float *crust_of(const struct world *world, const struct window *window,
                       struct scratch *scratch) {
    float *crust = landform_noise(world, (struct noise){CRUST, 4.6, 0.55, 0.7}, window, scratch);
    const float *oceans = landform_noise(world, (struct noise){OCEANS, 2.0, 0.42}, window, scratch);
    const float *islands =
        landform_noise(world, (struct noise){ISLANDS, 20, 0.58}, window, scratch);
    float shown = (float)detail_weight(world->extent / 8 / window->spacing);
    for (int j = 0; j < window->height; j++) {
        float south = (float)fabs(landform_across(window_y(window, j), world->extent));
        for (int i = 0; i < window->width; i++) {
            float east = (float)fabs(landform_across(window_x(window, i), world->extent));
            int at = j * window->width + i;
            float apart = shown * (smooth_step(0, 0.42F, fabsf(oceans[at])) - 0.6F);
            float level = 0.8F * crust[at] + 0.21F * islands[at] + 0.5F * apart;
            float sunk = shown * sinking(east, south, 0.6F * islands[at] + 0.5F * crust[at]) +
                         0.2F * (1 - shown);
            crust[at] = level + sunk * (MIN(RIM_CRUST - 0.15F + 0.2F * level, RIM_CRUST) - level);
        }
    }
    return crust;
}

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

struct survey {
    const struct world *world;
    struct scratch *scratch;
};

/* The level that gives tile 0/0/0 its share of land. The other squares share it. */
static struct blob *find_sea_level(const void *context) {
    const struct survey *survey = context;
    double spacing = survey->world->extent / SURVEY_SIDE;
    struct window window = window_at(spacing / 2, spacing / 2, spacing, SURVEY_SIDE, SURVEY_SIDE);
    float *crust = crust_of(survey->world, &window, survey->scratch);
    qsort(crust, window_samples(&window), sizeof *crust, compare_floats);
    double sea = 1 - settings_number(&survey->world->own, LAND);
    float level = MAX(crust[(size_t)(sea * (double)window_samples(&window))], RIM_CRUST + 0.1F);
    struct blob *memo = NULL;
    blob_append(&memo, &level, sizeof level);
    return memo;
}

static bool sea_level(const struct world *world, const struct workspace *workspace, float *level) {
    struct key key = KEY_WITHIN(&world->key, "sea level", 0);
    struct blob *memo = memo_get(workspace->memos, &key, find_sea_level,
                                 &(struct survey){world, workspace->scratch});
    if (memo)
        *level = *(const float *)memo->bytes;
    blob_release(memo);
    return memo != NULL;
}

/* Plains rise inland. Belts follow the lines where one noise is zero, and another makes them swell
 * and break. */
static float land_height(float shore, float belt, float uplift, float upland, float folds,
                         float mountains) {
    float inland = smooth_step(0, 0.45F, shore), off_coast = smooth_step(-0.02F, 0.1F, shore);
    float high = smooth_step(-0.15F, 0.8F, upland);
    float plain = 0.005F + 0.04F * inland + 0.13F * high * high * (0.3F + 0.7F * inland);
    float strength = smooth_step(-0.7F, 0.2F, uplift + 0.3F * (mountains - 1));
    float width = (0.1F + 0.16F * strength) * sqrtf(mountains) + 1e-6F;
    float across = MAX(1 - fabsf(belt) / width, 0.0F),
          foothills = MAX(1 - fabsf(belt) / (2.6F * width), 0.0F);
    float range = (0.72F * across + 0.28F * foothills * foothills) * (1.1F - 0.8F * fabsf(folds));
    float belt_height = strength * range * MIN(2 * mountains, 1.0F);
    float height = plain * (1 - 0.6F * belt_height) + 0.56F * belt_height;
    return HIGHEST_ROOT * soft_limit(height / HIGHEST_ROOT, 0.55F) * off_coast;
}

static bool fill_shore(const struct world *world, const struct window *window,
                       const struct workspace *workspace, float *shore) {
    float level;
    if (!sea_level(world, workspace, &level))
        return false;
    const float *crust = crust_of(world, window, workspace->scratch);
    for (size_t i = 0; i < window_samples(window); i++)
        shore[i] = crust[i] - level;
    return true;
}

static void fill_height(const struct world *world, const struct window *window, const float *shore,
                        struct scratch *scratch, float *height) {
    const float *belts = landform_noise(world, (struct noise){BELTS, 4.6, 0.42}, window, scratch);
    const float *uplift = landform_noise(world, (struct noise){UPLIFT, 7, 0.45}, window, scratch);
    const float *uplands =
        landform_noise(world, (struct noise){UPLANDS, 16, 0.62}, window, scratch);
    const float *folds = landform_noise(world, (struct noise){FOLDS, 44, 0.7}, window, scratch);
    /* Belts that are narrower than the spacing would alias. */
    double shown = detail_weight(world->extent / 24 / window->spacing);
    float mountains = (float)(settings_number(&world->own, MOUNTAINS) * shown);
    for (size_t i = 0; i < window_samples(window); i++)
        height[i] = land_height(shore[i], belts[i], uplift[i], uplands[i], folds[i], mountains);
}

/* Wet at the equator, dry under the trade winds, wet again in the westerlies, and dry at the poles.
 */
static double rain_by_latitude(double south) {
    double latitude = fabs(2 * south - 1);
    return 1.0 + 0.42 * exact_turn(latitude / 0.6).x * (1 - 0.5 * latitude) - 0.1 * latitude;
}

static struct landform landform_of(const struct world *world) {
    return (struct landform){
        .world = world,
        .root_side = ROOT_SIDE,
        .rim = RIM,
        .erosion = {.seed = random_branch(world->seed, EROSION),
                    .root_cell = world->extent / ROOT_SIDE,
                    .hillslope = 1000,
                    .ruggedness = 0.36,
                    .steepest = 0.07,
                    .carving = 1,
                    .shore_noise = 0.03,
                    .river_width = 0.0005},
        .climate = {exact_from_bearing(settings_number(&world->own, WIND_ANGLE)), .wetness = 1.15,
                    .drying = 2.6, .shadow = 1.1, .by_latitude = rain_by_latitude},
        .least_river = 2e6,
        .shelf = 0.075,
        .incision = 0.6,
        .square_seconds = 0.02,
        .shore = fill_shore,
        .height = fill_height,
    };
}

static void fill_cold(const struct world *world, const struct window *window, float *samples) {
    for (int j = 0; j < window->height; j++) {
        float latitude = (float)fabs(landform_across(window_y(window, j), world->extent));
        for (int i = 0; i < window->width; i++)
            *samples++ = smooth_step(0.15F, 0.95F, latitude);
    }
}

static bool fill(const struct world *world, const struct field *field,
                 const struct workspace *workspace) {
    if (field_has(field, LAYER_COLD))
        fill_cold(world, &field->window, field->samples[LAYER_COLD]);
    return !(field->layers & ERODED_LAYERS) || eroded_fill(world, field, workspace);
}

const struct algorithm continents_algorithm = {
    .name = "continents",
    .description = "An eroded, Earth-sized world whose rivers reach the sea.",
    .revision = 1,
    .params = PARAM_TABLE(params),
    .extent = MERCATOR_EXTENT,
    .min_elevation = -7000,
    .max_elevation = 8000,
    .layers = ERODED_LAYERS | LAYER_BIT(LAYER_COLD),
    .fill = fill,
    .largest_basin = 0.1,
    ERODED_ALGORITHM(landform_of),
};
