/* The `continents` algorithm: each `extent` square is a planet, with continents in one ocean,
 * mountain belts, and climate by latitude. This file gives the broad shape; eroded/ does the rest.
 */
#include <stdlib.h>

#include "terrain/eroded/eroded.h"
#include "terrain/random.h"
#include "terrain/range.h"

enum { LAND, MOUNTAINS, WIND_ANGLE, RAININESS, LAKES };

static const struct param params[] = {
    [LAND] = {"land", PARAM_NUMBER, "0.33", 0.02, 0.65,
              .description = "The share of the world that is land."},
    [MOUNTAINS] = {"mountains", PARAM_NUMBER, "1", 0, 2,
                   .description = "How much of the land the mountain belts take. 0 leaves hills."},
    [WIND_ANGLE] = {"wind_angle", PARAM_NUMBER, "270", 0, 360,
                    .description =
                        "The bearing that the wind comes from. Deserts lie downwind of ranges."},
    [RAININESS] = {RAININESS_PARAM},
    [LAKES] = {LAKES_PARAM},
};

/* Each has its own branch of the seed. */
enum { CRUST, OCEANS, ISLANDS, BELTS, UPLIFT, UPLANDS, FOLDS, EROSION };

enum { ROOT_SIDE = 256, SURVEY_SIDE = 96 };

#define RIM 0.012
#define SUMMIT 8000.0 /* metres, by default */

static const struct {
    struct noise crust, oceans, islands;
    struct noise belts, uplift, uplands, folds;
} noises = {
    .crust = {CRUST, .features = 4.6, .gain = 0.55, .warp = 0.7},
    .oceans = {OCEANS, .features = 2, .gain = 0.42},
    .islands = {ISLANDS, .features = 20, .gain = 0.58},
    .belts = {BELTS, .features = 4.6, .gain = 0.42},
    .uplift = {UPLIFT, .features = 7, .gain = 0.45},
    .uplands = {UPLANDS, .features = 16, .gain = 0.62},
    .folds = {FOLDS, .features = 44, .gain = 0.7},
};

static const struct {
    float crust;            /* the crust is at least this low there */
    float sea_above;        /* and the sea level at least this much higher */
    float deeper, relief;   /* its floor is so much lower, with this share of the crust's shape */
    float start, wander;    /* of the slope, from a square's middle, and how far noise moves it */
    float earliest, latest; /* the bounds of that */
    float by_islands, by_crust; /* the weights in that noise */
    float mean_sinking;         /* stands in where the spacing cannot show the rim */
} rim = {
    .crust = -0.62F,
    .sea_above = 0.1F,
    .deeper = 0.15F,
    .relief = 0.2F,
    .start = 0.7F,
    .wander = 0.3F,
    .earliest = 0.45F,
    .latest = 0.88F,
    .by_islands = 0.6F,
    .by_crust = 0.5F,
    .mean_sinking = 0.2F,
};

static const struct {
    float crust, islands, oceans; /* the weight of each noise */
    struct ramp ocean_side;       /* in the size of the oceans' noise */
    float ocean_mean;             /* taken from that ramp, so that it can fade out */
    double features;              /* along a square; oceans and rim fade with their size */
} plates = {
    .crust = 0.8F,
    .islands = 0.21F,
    .oceans = 0.5F,
    .ocean_side = {0, 0.42F},
    .ocean_mean = 0.6F,
    .features = 8,
};

/* From 0 inside a square to 1 at its rim. Noise moves the start of the slope, so that no coast runs
 * straight along it. */
static float sinking(float east, float south, float noise) {
    float start = rim.start + rim.wander * noise, end = 1 - 2 * (float)RIM;
    struct ramp slope = {CLAMP(start, rim.earliest, rim.latest), end};
    float inside = (1 - smooth_step(slope, east)) * (1 - smooth_step(slope, south));
    return (1 - inside) * (1 - inside);
}

/* The crust is land where it is above the sea level. Oceans part it along the lines where another
 * noise is zero, and it sinks towards each square's rim. */
static float *crust_of(const struct world *world, const struct window *window,
                       struct scratch *scratch) {
    float *crust = landform_noise(world, noises.crust, window, scratch);
    const float *oceans = landform_noise(world, noises.oceans, window, scratch);
    const float *islands = landform_noise(world, noises.islands, window, scratch);
    float shown = (float)detail_weight(world->extent / plates.features / window->spacing);
    for (int j = 0; j < window->height; j++) {
        float south = (float)fabs(landform_across(window_y(window, j), world->extent));
        for (int i = 0; i < window->width; i++) {
            float east = (float)fabs(landform_across(window_x(window, i), world->extent));
            int at = j * window->width + i;
            float apart =
                shown * (smooth_step(plates.ocean_side, fabsf(oceans[at])) - plates.ocean_mean);
            float level =
                plates.crust * crust[at] + plates.islands * islands[at] + plates.oceans * apart;
            float noise = rim.by_islands * islands[at] + rim.by_crust * crust[at];
            float sunk = shown * sinking(east, south, noise) + rim.mean_sinking * (1 - shown);
            crust[at] =
                level +
                sunk * (MIN(rim.crust - rim.deeper + rim.relief * level, rim.crust) - level);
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
    float level =
        MAX(crust[(size_t)(sea * (double)window_samples(&window))], rim.crust + rim.sea_above);
    struct blob *memo = NULL;
    blob_append(&memo, &level, sizeof level);
    return memo;
}

static bool sea_level(const struct world *world, const struct workspace *workspace, float *level) {
    struct key key = KEY_WITHIN(&world->key, "sea level", 0);
    struct blob *memo = memo_get(workspace->memos, &key, MEMO_QUICK, find_sea_level,
                                 &(struct survey){world, workspace->scratch});
    if (memo)
        *level = *(const float *)memo->bytes;
    blob_release(memo);
    return memo != NULL;
}

static const struct {
    struct ramp off_coast;      /* in SHORE: all land rises from the sea over this */
    struct ramp inland;         /* and the plains over this */
    struct ramp upland;         /* in the uplands' noise */
    float lowest, rise;         /* the height at the coast, and what is added inland */
    float upland_rise;          /* and on the uplands */
    float by_coast, far_inland; /* the share of that by the coast, and the rest */
} plains = {
    .off_coast = {-0.02F, 0.1F},
    .inland = {0, 0.45F},
    .upland = {-0.15F, 0.8F},
    .lowest = 0.005F,
    .rise = 0.04F,
    .upland_rise = 0.13F,
    .by_coast = 0.3F,
    .far_inland = 0.7F,
};

static const struct {
    struct ramp strength;    /* in the uplift's noise */
    float uplift;            /* added to that noise by each unit of `mountains` */
    float width, swelling;   /* in the belts' noise, and what full strength adds */
    float foothill_width;    /* in widths */
    float core, foothills;   /* their shares of the height */
    float crest, fold_depth; /* multiplies it on a fold, and what is lost off one */
    float onset;             /* belts have their full height from 1 over this of `mountains` */
    float height;            /* of a full belt */
    float plain_lost;        /* the share of the plain's height that such a belt replaces */
    double features;         /* along a square; belts fade with their size */
} belts = {
    .strength = {-0.7F, 0.2F},
    .uplift = 0.3F,
    .width = 0.1F,
    .swelling = 0.16F,
    .foothill_width = 2.6F,
    .core = 0.72F,
    .foothills = 0.28F,
    .crest = 1.1F,
    .fold_depth = 0.8F,
    .onset = 2,
    .height = 0.56F,
    .plain_lost = 0.6F,
    .features = 24,
};

/* Erosion carves peaks about twice as high as the root, and they must not reach the top of the
 * range. */
static const struct {
    float height;
    float knee; /* the share of it from which land starts to level off */
} ceiling = {
    .height = 0.47F,
    .knee = 0.55F,
};

/* Plains rise inland. Belts follow the lines where one noise is zero, and another makes them swell
 * and break. */
static float land_height(float shore, float belt, float uplift, float upland, float folds,
                         float mountains) {
    float inland = smooth_step(plains.inland, shore);
    float off_coast = smooth_step(plains.off_coast, shore);
    float high = smooth_step(plains.upland, upland);
    float plain = plains.lowest + plains.rise * inland +
                  plains.upland_rise * high * high * (plains.by_coast + plains.far_inland * inland);
    float strength = smooth_step(belts.strength, uplift + belts.uplift * (mountains - 1));
    float width = (belts.width + belts.swelling * strength) * sqrtf(mountains) + 1e-6F;
    float across = MAX(1 - fabsf(belt) / width, 0.0F),
          foothills = MAX(1 - fabsf(belt) / (belts.foothill_width * width), 0.0F);
    float range = (belts.core * across + belts.foothills * foothills * foothills) *
                  (belts.crest - belts.fold_depth * fabsf(folds));
    float belt_height = strength * range * MIN(belts.onset * mountains, 1.0F);
    float height = plain * (1 - belts.plain_lost * belt_height) + belts.height * belt_height;
    return ceiling.height * soft_limit(height / ceiling.height, ceiling.knee) * off_coast;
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
    const float *lines = landform_noise(world, noises.belts, window, scratch);
    const float *uplift = landform_noise(world, noises.uplift, window, scratch);
    const float *uplands = landform_noise(world, noises.uplands, window, scratch);
    const float *folds = landform_noise(world, noises.folds, window, scratch);
    /* Belts that are narrower than the spacing would alias. */
    double shown = detail_weight(world->extent / belts.features / window->spacing);
    float mountains = (float)(settings_number(&world->own, MOUNTAINS) * shown);
    for (size_t i = 0; i < window_samples(window); i++)
        height[i] = land_height(shore[i], lines[i], uplift[i], uplands[i], folds[i], mountains);
}

/* Latitude runs from 0 at the equator to 1 at a pole. */
static const struct {
    double period;    /* from one wet belt to the next */
    double swing;     /* of the rain, between wet and dry */
    double fading;    /* the share of that which is gone at the pole */
    double drying;    /* the rain that is lost by the pole besides */
    struct ramp cold; /* over which the snow comes down to the sea */
} latitudes = {
    .period = 0.6,
    .swing = 0.42,
    .fading = 0.5,
    .drying = 0.1,
    .cold = {0.15F, 0.95F},
};

/* Wet at the equator, dry under the trade winds, wet again in the westerlies, and dry at the poles.
 */
static double rain_by_latitude(double south) {
    double latitude = fabs(2 * south - 1);
    return 1.0 +
           latitudes.swing * exact_turn(latitude / latitudes.period).x *
               (1 - latitudes.fading * latitude) -
           latitudes.drying * latitude;
}

static struct landform landform_of(const struct world *world) {
    double lakes = settings_number(&world->own, LAKES);
    return (struct landform){
        .world = world,
        .root_side = ROOT_SIDE,
        .rim = RIM,
        .erosion = {.seed = random_branch(world->seed, EROSION),
                    .root_cell = world->extent / ROOT_SIDE,
                    .hillslope = 1000,
                    .unit_slope = 1 / SUMMIT,
                    .ruggedness = 0.33,
                    .steepest = 0.07,
                    .carving = 1,
                    .shore_noise = 0.03,
                    .river_width = 0.0005,
                    .floodplain = 14,
                    .great_river = 5e9,
                    .tide = 0.0012,
                    .lakes = 0.004 * lakes},
        .climate = {exact_from_bearing(settings_number(&world->own, WIND_ANGLE)),
                    .wetness = 1.15 * settings_number(&world->own, RAININESS), .drying = 2.6,
                    .shadow = 1.1, .by_latitude = rain_by_latitude},
        .least_river = 1e6,
        .shelf = 0.075,
        .incision = 0.6,
        .river_fall = INFINITY,
        .root_lakes = 0.01 * lakes,
        .root_lake_reach = 2,
        .square_seconds = 0.02,
        .shore = fill_shore,
        .height = fill_height,
    };
}

static void fill_cold(const struct world *world, const struct window *window, float *samples) {
    for (int j = 0; j < window->height; j++) {
        float latitude = (float)fabs(landform_across(window_y(window, j), world->extent));
        for (int i = 0; i < window->width; i++)
            *samples++ = smooth_step(latitudes.cold, latitude);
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
    .revision = 2,
    .params = PARAM_TABLE(params),
    .extent = MERCATOR_EXTENT,
    .min_elevation = -7000,
    .max_elevation = SUMMIT,
    .layers = ERODED_LAYERS | LAYER_BIT(LAYER_COLD),
    .fill = fill,
    .largest_basin = 0.1,
    ERODED_ALGORITHM(landform_of),
};
