/* The `island` algorithm, after Amit Patel's mapgen4: one island in each `extent` square, with
 * separate peaks standing on gentle plains. This file gives the shape; eroded/ does the rest. */
#include "base/samples.h"
#include "terrain/eroded/eroded.h"
#include "terrain/guide/guide.h"
#include "terrain/ramp.h"
#include "terrain/random.h"
#include "terrain/range.h"

enum { MOUNTAIN_FOLDS, WIND_ANGLE, RAININESS, LAKES, GUIDE };

static const struct param params[] = {
    [MOUNTAIN_FOLDS] =
        {"mountain_folds", PARAM_NUMBER, "1", 0, 3,
         .description = "The depth of the ridges and gullies down each peak. 0 gives plain cones."},
    [WIND_ANGLE] = {WIND_ANGLE_PARAM},
    [RAININESS] = {RAININESS_PARAM},
    [LAKES] = {LAKES_PARAM},
    [GUIDE] = {GUIDE_PARAM},
};

/* Each has its own branch of the seed. */
enum { COAST, RANGES, MASSIFS, HILLS, BEND_X, BEND_Y, PEAKS, EROSION };

enum { ROOT_SIDE = 512, PEAKS_ACROSS = 24 };

/* By default, in metres. */
#define EXTENT 65536.0
#define SUMMIT 2600.0

/* Wide enough that no tile needs the next island. */
#define RIM 0.055

static const struct {
    struct noise coast, ranges, massifs, hills, bend_x, bend_y;
} noises = {
    .coast = {COAST, .features = 4.2, .gain = 0.52},
    .ranges = {RANGES, .features = 3.2, .gain = 0.3},
    .massifs = {MASSIFS, .features = 4, .gain = 0.35},
    .hills = {HILLS, .features = 14, .gain = 0.45},
    .bend_x = {BEND_X, .features = 60, .gain = 0.55},
    .bend_y = {BEND_Y, .features = 60, .gain = 0.55},
};

/* Lengths are in the spacing of the peaks. */
static const struct {
    float radius;            /* cones overlap, but reach no cell beyond the next */
    float scatter;           /* of a summit from the middle of its cell */
    double bend;             /* how far noise bends the cones, so that no ridge runs straight */
    float summit, variety;   /* the mean height, and how far one may be from it */
    float straight, concave; /* the shares of a cone and of its square in the profile */
    float mean;              /* stands in where the spacing cannot show the cones */
} peaks = {
    .radius = 1.05F,
    .scatter = 0.4F,
    .bend = 0.085,
    .summit = 0.82F,
    .variety = 0.18F,
    .straight = 0.55F,
    .concave = 0.45F,
    .mean = 0.3F,
};

static const struct {
    float five, two; /* the weights of so many waves around a peak, against three */
    float softening; /* added to the square of their strength, so that weak ones stay weak */
    float depth;     /* how much a fold steepens its cone, at a `mountain_folds` of 1 */
} ridges = {
    .five = 0.7F,
    .two = 0.5F,
    .softening = 0.05F,
    .depth = 0.3F,
};

struct vector {
    float x, y;
};

static struct vector times(struct vector a, struct vector b) {
    return (struct vector){a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}

/* Ridges that run down from the summit, from 0 on a crest to about 1 between two. A direction's
 * powers, as complex numbers, are its multiples as an angle. */
static float fold(struct vector direction, uint64_t bits) {
    struct vector twice = times(direction, direction), thrice = times(twice, direction);
    struct vector five = times(twice, thrice);
    struct vector phase = {random_signed((uint32_t)(bits << 3)),
                           random_signed((uint32_t)(bits << 11))};
    float wave = times(thrice, phase).x +
                 ridges.five * times(five, (struct vector){phase.y, phase.x}).y +
                 ridges.two * times(twice, phase).y;
    return fabsf(wave) / sqrtf(phase.x * phase.x + phase.y * phase.y + ridges.softening);
}

/* The highest of the cones over a place, from 0 to 1. `x` and `y` are in peak spacings. */
static float cones(uint64_t seed, double x, double y, float folds) {
    int64_t column = (int64_t)floor(x), row = (int64_t)floor(y);
    float highest = 0;
    for (int64_t j = row - 1; j <= row + 1; j++) {
        uint64_t row_seed = random_branch(seed, j);
        for (int64_t i = column - 1; i <= column + 1; i++) {
            uint64_t bits = random_branch(row_seed, i);
            struct vector away = {(float)(x - (double)i) - 0.5F -
                                      peaks.scatter * random_signed((uint32_t)(bits >> 32)),
                                  (float)(y - (double)j) - 0.5F -
                                      peaks.scatter * random_signed((uint32_t)(bits >> 20))};
            float distance = sqrtf(away.x * away.x + away.y * away.y) + 1e-6F;
            float summit = peaks.summit + peaks.variety * random_signed((uint32_t)(bits >> 8));
            if (summit * (1 - distance / peaks.radius) <= highest)
                continue;
            float widened =
                1 + ridges.depth * folds *
                        fold((struct vector){away.x / distance, away.y / distance}, bits);
            float cone = MAX(1 - distance * widened / peaks.radius, 0.0F);
            highest = MAX(highest, summit * cone * (peaks.straight + peaks.concave * cone));
        }
    }
    return highest;
}

static const struct {
    float square, round;  /* the shares of each shape in the distance from the middle */
    float middle, fall;   /* SHORE there, and what it loses with the square of that distance */
    float noise;          /* the weight of the coast's noise */
    float sea, sea_noise; /* SHORE in the open sea, and that weight there */
    struct ramp to_sea;   /* from the middle of a square at 0 to its edge at 1 */
    float clearance;      /* land ends this far inside the rim */
    float rim_slope;      /* and SHORE falls at least so steeply there */
    float mean;           /* stands in where the spacing cannot show the island */
    double features;      /* along a square; the island fades with their size */
} outline = {
    .square = 0.3F,
    .round = 0.7F,
    .middle = 0.5F,
    .fall = 0.95F,
    .noise = 0.55F,
    .sea = -0.55F,
    .sea_noise = 0.25F,
    .to_sea = {0.7F, 1.04F},
    .clearance = 0.01F,
    .rim_slope = 4,
    .mean = -0.1F,
    .features = 2,
};

/* High in the middle of a square, and below 0 at its rim whatever the noise. */
static float shore_at(float east, float south, float coast, float shown) {
    float edge = MAX(fabsf(east), fabsf(south));
    float out = outline.square * edge * edge + outline.round * (east * east + south * south);
    float shore = outline.middle + outline.noise * coast - outline.fall * out;
    float open_sea = outline.sea + outline.sea_noise * coast;
    shore += smooth_step(outline.to_sea, edge) * (open_sea - shore);
    shore = MIN(shore,
                MAX(outline.rim_slope * (1 - 2 * (float)RIM - outline.clearance - edge), open_sea));
    return outline.mean + shown * (shore - outline.mean);
}

static const struct {
    struct ramp range;             /* in the size of the ranges' noise */
    struct ramp massif, hill;      /* in their own noises */
    struct ramp off_coast, inland; /* in SHORE, for the mountains and for the hills */
    float hill_share;              /* of a mountain's height */
} uplands = {
    .range = {0.75F, 0.05F},
    .massif = {-0.9F, 0.15F},
    .hill = {0, 0.7F},
    .off_coast = {0.03F, 0.36F},
    .inland = {0, 0.5F},
    .hill_share = 0.22F,
};

/* As shares of max_elevation. */
static const struct {
    float plain, rolling; /* for each unit of SHORE, and how much the hills' noise varies that */
    float plinth, cones;  /* under the tallest mountains, and on top of that */
} heights = {
    .plain = 0.085F,
    .rolling = 0.035F,
    .plinth = 0.05F,
    .cones = 0.92F,
};

/* How tall the cones stand, from 0 to 1. Ranges follow the lines where one noise is zero, another
 * breaks them into massifs, and both keep off the coast. Low hills are scattered between. */
static float mountain_share(float shore, float ranges, float massifs, float hills) {
    float range = smooth_step(uplands.range, fabsf(ranges)) * smooth_step(uplands.massif, massifs);
    float mountain = range * smooth_step(uplands.off_coast, shore);
    float inland = smooth_step(uplands.inland, shore);
    return mountain * mountain +
           uplands.hill_share * inland * smooth_step(uplands.hill, hills) * (1 - mountain);
}

static void fill_shore(const struct world *world, const struct window *window,
                       struct scratch *scratch, float *shore) {
    const float *coast = landform_noise(world, noises.coast, window, scratch);
    float *east = SCRATCH_ARRAY(scratch, float, window->width);
    for (int i = 0; i < window->width; i++)
        east[i] = (float)landform_across(window_x(window, i), world->extent);
    float shown = (float)detail_weight(world->extent / outline.features / window->spacing);
    for (int j = 0; j < window->height; j++) {
        float south = (float)landform_across(window_y(window, j), world->extent);
        for (int i = 0; i < window->width; i++)
            *shore++ = shore_at(east[i], south, *coast++, shown);
    }
}

/* The plain rises inland, and the cones stand on it. */
static void fill_height(const struct world *world, const struct window *window, const float *shore,
                        struct scratch *scratch, float *height) {
    const float *ranges = landform_noise(world, noises.ranges, window, scratch);
    const float *massifs = landform_noise(world, noises.massifs, window, scratch);
    const float *hills = landform_noise(world, noises.hills, window, scratch);
    const float *bend_x = landform_noise(world, noises.bend_x, window, scratch);
    const float *bend_y = landform_noise(world, noises.bend_y, window, scratch);
    double peak_spacing = world->extent / PEAKS_ACROSS;
    float cones_shown = (float)detail_weight(peak_spacing / window->spacing);
    float folds = (float)settings_number(&world->own, MOUNTAIN_FOLDS);
    for (size_t at = 0; at < window_samples(window); at++) {
        double x = window_x(window, (int)(at % (size_t)window->width));
        double y = window_y(window, (int)(at / (size_t)window->width));
        float mountain = mountain_share(shore[at], ranges[at], massifs[at], hills[at]);
        height[at] = MAX(shore[at], 0.0F) * (heights.plain + heights.rolling * hills[at]) +
                     heights.plinth * mountain;
        if (mountain > 0) {
            float cone =
                cones(random_branch(world->seed, PEAKS), x / peak_spacing + peaks.bend * bend_x[at],
                      y / peak_spacing + peaks.bend * bend_y[at], folds);
            height[at] +=
                heights.cones * mountain * (peaks.mean + cones_shown * (cone - peaks.mean));
        }
    }
}

/* The peaks are small and steep beside real ranges, so the landscapes are made so too. */
#define MINIATURE 0.5
#define EXAGGERATION 1.6F

/* Slopes follow height, as Frank Ahnert found that relief does. Heights are shares of
 * max_elevation. */
static const struct {
    float per_height, steepest; /* the slope on low ground, and what it tends to on high */
    float shore;                /* added to a height, since even the shore is not quite level */
    float hills, mountains;     /* the heights from which it is each */
} slopes = {
    .per_height = 4,
    .steepest = 1.5F,
    .shore = 0.01F,
    .hills = 0.035F,
    .mountains = 0.14F,
};

static bool fill_shape(const struct world *world, const struct window *window,
                       const struct workspace *workspace, const struct land_shape *shape) {
    size_t count = window_samples(window);
    fill_shore(world, window, workspace->scratch, shape->shore);
    /* The heights cost the most, and the open sea of a rim has none. */
    bool has_land = SIMD(samples_bounds, shape->shore, count).highest > 0;
    if (has_land)
        fill_height(world, window, shape->shore, workspace->scratch, shape->height);
    for (size_t i = 0; i < count; i++) {
        float height = shape->shore[i] > 0 ? shape->height[i] : 0;
        float linear = slopes.per_height * (height + slopes.shore);
        float slope =
            linear * slopes.steepest / sqrtf(linear * linear + slopes.steepest * slopes.steepest);
        shape->kinds[i] = height > slopes.mountains ? LANDSCAPE_MOUNTAINS
                          : height > slopes.hills   ? LANDSCAPE_HILLS
                                                    : LANDSCAPE_PLAINS;
        float share = slope / (EXAGGERATION * (float)landscape_rows[shape->kinds[i]].slope);
        shape->steepness[i] = share * share;
        shape->across[i] = 0;
    }
    return true;
}

static const struct {
    double per_fold;                 /* the carving for each unit of `mountain_folds` */
    double most_folds;               /* beyond this, gullies cut no deeper */
    double least_river, great_river; /* as shares of a square */
} wear = {
    .per_fold = 0.7,
    .most_folds = 1.5,
    .least_river = 3e-5,
    .great_river = 4e-3,
};

static struct landform landform_of(const struct world *world) {
    double folds = settings_number(&world->own, MOUNTAIN_FOLDS);
    double lakes = settings_number(&world->own, LAKES);
    return guide_landform((struct landform){
        .world = world,
        .root_side = ROOT_SIDE,
        .rim = RIM,
        .erosion = {.seed = random_branch(world->seed, EROSION),
                    .root_cell = world->extent / ROOT_SIDE,
                    .scale = MINIATURE * world->extent / EXTENT,
                    .unit_slope = EXAGGERATION * EXTENT / world->extent / SUMMIT,
                    .patchiness = 0.15,
                    .carving = wear.per_fold * MIN(folds, wear.most_folds),
                    .shore_noise = 0.006,
                    .river_width = 0.005,
                    .floodplain = 0.5,
                    .least_river = wear.least_river * world->extent * world->extent,
                    .tide = 0.002,
                    .great_river = wear.great_river * world->extent * world->extent,
                    .lakes = 0.004 * lakes,
                    .wind = exact_from_bearing(settings_number(&world->own, WIND_ANGLE))},
        .climate = {.wetness = settings_number(&world->own, RAININESS),
                    .drying = 0.25,
                    .shadow = 0.6},
        .largest_basin = INFINITY,
        .shelf = 0.085,
        .incision = 0.15,
        .river_fall = 2,
        .root_lakes = 0.005 * lakes,
        .root_lake_reach = 12,
        .square_seconds = 0.1,
        .easel = {&world->own.values[GUIDE],
                  {0, 0, ROOT_SIDE, ROOT_SIDE},
                  .shore_slope = 0.008,
                  .lowland = 0.05,
                  .carving_levels = 3},
        .shape = fill_shape,
    });
}

const struct algorithm island_algorithm = {
    .name = "island",
    .description = "One island in each extent square, with peaks, plains, rain and rivers.",
    .revision = 2,
    .params = PARAM_TABLE(params),
    .extent = EXTENT,
    .min_elevation = -600,
    .max_elevation = SUMMIT,
    .heights_follow_extent = true,
    .settle = guide_settle,
    .largest_basin = 0.4,
    ERODED_ALGORITHM(landform_of),
};
