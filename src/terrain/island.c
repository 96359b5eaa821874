/* The `island` algorithm, after Amit Patel's mapgen4: one island in each `extent` square, with
 * separate peaks standing on gentle plains. This file gives the shape; eroded/ does the rest. */
#include "terrain/eroded/eroded.h"
#include "terrain/random.h"
#include "terrain/range.h"

enum { MOUNTAIN_FOLDS, WIND_ANGLE, RAININESS };

static const struct param params[] = {
    [MOUNTAIN_FOLDS] =
        {"mountain_folds", PARAM_NUMBER, "1", 0, 3,
         .description = "The depth of the ridges and gullies down each peak. 0 gives plain cones."},
    [WIND_ANGLE] =
        {"wind_angle", PARAM_NUMBER, "270", 0, 360,
         .description =
             "The bearing that the wind comes from. The land is dry downwind of the peaks."},
    [RAININESS] = {"raininess", PARAM_NUMBER, "1", 0, 2, .description = "How much rain falls."},
};

/* Each has its own branch of the seed. */
enum { COAST, RANGES, MASSIFS, HILLS, BEND_X, BEND_Y, PEAKS, EROSION };

enum { ROOT_SIDE = 512, PEAKS_ACROSS = 24 };

/* Wide enough that no tile needs the next island. */
#define RIM 0.055

/* A cone's radius, in the spacing of the peaks. They overlap, but reach no cell beyond the next. */
#define CONE_RADIUS 1.05F
#define MEAN_CONE 0.3F
/* How far noise bends the cones, in the same unit, so that no ridge runs straight. */
#define BEND 0.085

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
    float wave = times(thrice, phase).x + 0.7F * times(five, (struct vector){phase.y, phase.x}).y +
                 0.5F * times(twice, phase).y;
    return fabsf(wave) / sqrtf(phase.x * phase.x + phase.y * phase.y + 0.05F);
}

/* The highest of the cones over a place, from 0 to 1. `x` and `y` are in peak spacings. */
static float cones(uint64_t seed, double x, double y, float folds) {
    int64_t column = (int64_t)floor(x), row = (int64_t)floor(y);
    float highest = 0;
    for (int64_t j = row - 1; j <= row + 1; j++) {
        uint64_t row_seed = random_branch(seed, j);
        for (int64_t i = column - 1; i <= column + 1; i++) {
            uint64_t bits = random_branch(row_seed, i);
            struct vector away = {
                (float)(x - (double)i) - 0.5F - 0.4F * random_signed((uint32_t)(bits >> 32)),
                (float)(y - (double)j) - 0.5F - 0.4F * random_signed((uint32_t)(bits >> 20))};
            float distance = sqrtf(away.x * away.x + away.y * away.y) + 1e-6F;
            float summit = 0.82F + 0.18F * random_signed((uint32_t)(bits >> 8));
            if (summit * (1 - distance / CONE_RADIUS) <= highest)
                continue;
            float widened =
                1 +
                0.3F * folds * fold((struct vector){away.x / distance, away.y / distance}, bits);
            float cone = MAX(1 - distance * widened / CONE_RADIUS, 0.0F);
            highest = MAX(highest, summit * cone * (0.55F + 0.45F * cone));
        }
    }
    return highest;
}

/* High in the middle of a square, and below 0 at its rim whatever the noise. */
static float shore_at(float east, float south, float coast, float shown) {
    float edge = MAX(fabsf(east), fabsf(south));
    float out = 0.3F * edge * edge + 0.7F * (east * east + south * south);
    float shore = 0.5F + 0.55F * coast - 0.95F * out;
    float open_sea = -0.55F + 0.25F * coast;
    shore += smooth_step(0.7F, 1.04F, edge) * (open_sea - shore);
    shore = MIN(shore, MAX(4 * (1 - 2 * (float)RIM - 0.01F - edge), open_sea));
    return -0.1F + shown * (shore + 0.1F);
}

/* How tall the cones stand, from 0 to 1. Ranges follow the lines where one noise is zero, another
 * breaks them into massifs, and both keep off the coast. Low hills are scattered between. */
static float mountain_share(float shore, float ranges, float massifs, float hills) {
    float range = smooth_step(0.75F, 0.05F, fabsf(ranges)) * smooth_step(-0.9F, 0.15F, massifs);
    float mountain = range * smooth_step(0.03F, 0.36F, shore), inland = smooth_step(0, 0.5F, shore);
    return mountain * mountain + 0.22F * inland * smooth_step(0.0F, 0.7F, hills) * (1 - mountain);
}

static bool fill_shore(const struct world *world, const struct window *window,
                       const struct workspace *workspace, float *shore) {
    const float *coast =
        landform_noise(world, (struct noise){COAST, 4.2, 0.52}, window, workspace->scratch);
    float *east = SCRATCH_ARRAY(workspace->scratch, float, window->width);
    for (int i = 0; i < window->width; i++)
        east[i] = (float)landform_across(window_x(window, i), world->extent);
    float shown = (float)detail_weight(world->extent / 2 / window->spacing);
    for (int j = 0; j < window->height; j++) {
        float south = (float)landform_across(window_y(window, j), world->extent);
        for (int i = 0; i < window->width; i++)
            *shore++ = shore_at(east[i], south, *coast++, shown);
    }
    return true;
}

/* The plain rises inland, and the cones stand on it. */
static void fill_height(const struct world *world, const struct window *window, const float *shore,
                        struct scratch *scratch, float *height) {
    const float *ranges = landform_noise(world, (struct noise){RANGES, 3.2, 0.3}, window, scratch);
    const float *massifs = landform_noise(world, (struct noise){MASSIFS, 4, 0.35}, window, scratch);
    const float *hills = landform_noise(world, (struct noise){HILLS, 14, 0.45}, window, scratch);
    const float *bend_x = landform_noise(world, (struct noise){BEND_X, 60, 0.55}, window, scratch);
    const float *bend_y = landform_noise(world, (struct noise){BEND_Y, 60, 0.55}, window, scratch);
    double peak_spacing = world->extent / PEAKS_ACROSS;
    float cones_shown = (float)detail_weight(peak_spacing / window->spacing);
    float folds = (float)settings_number(&world->own, MOUNTAIN_FOLDS);
    for (size_t at = 0; at < window_samples(window); at++) {
        double x = window_x(window, (int)(at % (size_t)window->width));
        double y = window_y(window, (int)(at / (size_t)window->width));
        float mountain = mountain_share(shore[at], ranges[at], massifs[at], hills[at]);
        height[at] = MAX(shore[at], 0.0F) * (0.085F + 0.035F * hills[at]) + 0.05F * mountain;
        if (mountain > 0) {
            float cone =
                cones(random_branch(world->seed, PEAKS), x / peak_spacing + BEND * bend_x[at],
                      y / peak_spacing + BEND * bend_y[at], folds);
            height[at] += 0.92F * mountain * (MEAN_CONE + cones_shown * (cone - MEAN_CONE));
        }
    }
}

static struct landform landform_of(const struct world *world) {
    double folds = settings_number(&world->own, MOUNTAIN_FOLDS);
    return (struct landform){
        .world = world,
        .root_side = ROOT_SIDE,
        .rim = RIM,
        .erosion = {.seed = random_branch(world->seed, EROSION),
                    .root_cell = world->extent / ROOT_SIDE,
                    .hillslope = world->extent / 80,
                    .ruggedness = 0.42,
                    .steepest = 0.22,
                    .carving = 0.3 + 0.7 * MIN(folds, 1.5),
                    .shore_noise = 0.006,
                    .river_width = 0.005},
        .climate = {exact_from_bearing(settings_number(&world->own, WIND_ANGLE)),
                    .wetness = settings_number(&world->own, RAININESS), .drying = 0.25,
                    .shadow = 0.6},
        .least_river = 5e-5 * world->extent * world->extent,
        .shelf = 0.085,
        .incision = 0.15,
        .square_seconds = 0.1,
        .shore = fill_shore,
        .height = fill_height,
    };
}

const struct algorithm island_algorithm = {
    .name = "island",
    .description = "One island in each extent square, with peaks, plains, rain and rivers.",
    .revision = 1,
    .params = PARAM_TABLE(params),
    .extent = 65536,
    .min_elevation = -600,
    .max_elevation = 2600,
    .layers = ERODED_LAYERS,
    .fill = eroded_fill,
    .largest_basin = 0.4,
    ERODED_ALGORITHM(landform_of),
};
