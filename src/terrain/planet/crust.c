#include "terrain/planet/crust.h"

#include <stdlib.h>
#include <string.h>

#include "terrain/eroded/landform.h"
#include "terrain/planet/latitude.h"
#include "terrain/ramp.h"
#include "terrain/random.h"
#include "terrain/range.h"

enum { BEND = CRUST_NOISES, PLATES = BEND + 3 }; /* further branches of the seed */
enum { SURVEY_SIDE = 96 };

static const struct sphere_noise noises[CRUST_NOISES] = {
    {NOISE_CRUST, .frequency = 1.9, .gain = 0.62, .octaves = 8},
    {NOISE_ISLES, .frequency = 11, .gain = 0.6, .octaves = 4},
    {NOISE_UPLANDS, .frequency = 4, .gain = 0.6, .octaves = 6},
    {NOISE_BELTS, .frequency = 2.2, .gain = 0.4, .octaves = 3},
    {NOISE_ROCK, .frequency = 6, .gain = 0.55, .octaves = 4},
};

/* So that no border is a great circle. */
static const struct {
    struct sphere_noise noise;
    float radians;
} bending = {
    .noise = {BEND, .frequency = 1.8, .gain = 0.45, .octaves = 4},
    .radians = 0.2F,
};

/* The weight of each part in the level. */
static const struct {
    float buoyancy, noise, range, plateau, arc, isles, trench, rift, ridge;
    float scattered, dissolved; /* what `scatter` adds of the isles' noise, and takes of the rest */
    double features;            /* along a square; the plates fade with their size */
} parts = {
    .buoyancy = 0.27F,
    .noise = 0.55F,
    .range = 0.14F,
    .plateau = 0.1F,
    .arc = 0.3F,
    .isles = 0.45F,
    .trench = -0.45F,
    .rift = -0.05F,
    .ridge = -0.3F,
    .scattered = 0.5F,
    .dissolved = 0.75F,
    .features = 12,
};

static const struct {
    float level;     /* the crust is at least this low there */
    float sea_above; /* and the sea at least this much higher */
    float relief;    /* the share of its shape that is kept */
    float start,
        wander; /* of the slope down to it, from the equator at 0, and how far noise moves that */
    float mean; /* the sinking that stands in where the spacing cannot show it */
} poles = {
    .level = -0.62F,
    .sea_above = 0.1F,
    .relief = 0.1F,
    .start = 0.72F,
    .wander = 0.15F,
    .mean = 0.2F,
};

/* Rounded, so that a column and the one a period away come to the same bits. */
static double turns_at(const struct world *world, double metres) {
    double turns = floor(metres / world->extent * 0x1p30 + 0.5) * 0x1p-30;
    return turns - floor(turns);
}

static float *floats(struct crust *crust, int count) {
    return SCRATCH_ARRAY(crust->scratch, float, count);
}

static struct sphere_points points_of(struct crust *crust, const struct window *window,
                                      double south) {
    struct direction latitude = latitude_at(south);
    float *x = floats(crust, window->width), *y = floats(crust, window->width),
          *z = floats(crust, window->width);
    for (int i = 0; i < window->width; i++) {
        struct direction turn = exact_turn(turns_at(crust->world, window_x(window, i)));
        x[i] = (float)(latitude.x * turn.x), y[i] = (float)(latitude.x * turn.y),
        z[i] = (float)latitude.y;
    }
    /* A coarse window must not see detail that only the stretch near a pole would show. */
    double spacing = window->spacing / crust->world->extent;
    double stretch = MIN(latitude.x + spacing * FEWEST_SIMULATED / 4, 1);
    return (struct sphere_points){x, y, z, window->width, 2 * PI * spacing * stretch};
}

static struct tectonics faded(struct tectonics at, float shown) {
    return (struct tectonics){at.buoyancy * shown, at.range * shown, at.plateau * shown,
                              at.trench * shown,   at.arc * shown,   at.stretch * shown,
                              at.rift * shown,     at.ridge * shown, at.across};
}

static struct tectonics *tectonics_of(struct crust *crust, uint64_t seed,
                                      const struct sphere_points *points, float shown) {
    struct tectonics *tectonics = SCRATCH_ARRAY(crust->scratch, struct tectonics, points->count);
    float *bends[3];
    for (int axis = 0; axis < 3; axis++) {
        struct sphere_noise noise = bending.noise;
        noise.branch += axis;
        SIMD(sphere_noise_fill, seed, noise, points, bends[axis] = floats(crust, points->count));
    }
    for (int i = 0; i < points->count; i++) {
        struct vector3 point = {points->x[i] + bending.radians * bends[0][i],
                                points->y[i] + bending.radians * bends[1][i],
                                points->z[i] + bending.radians * bends[2][i]};
        tectonics[i] = faded(plates_at(&crust->plates, unit3(point)), shown);
    }
    return tectonics;
}

static float level_at(const struct crust_row *row, int i, float scatter, float poleward,
                      float shown) {
    struct tectonics at = row->tectonics[i];
    float isles = row->noises[NOISE_ISLES][i];
    float level = parts.buoyancy * at.buoyancy + parts.noise * row->noises[NOISE_CRUST][i] +
                  parts.range * at.range + parts.plateau * at.plateau +
                  (parts.arc + parts.isles * isles) * at.arc + parts.trench * at.trench +
                  parts.rift * at.rift + parts.ridge * at.ridge;
    level += scatter * (parts.scattered * isles - parts.dissolved * level);
    float start = poles.start + poles.wander * CLAMP(isles, -1.0F, 1.0F);
    float sunk = smooth_step((struct ramp){start, 1 - 2 * (float)POLAR_SEA}, poleward);
    sunk = poles.mean + shown * (sunk * sunk - poles.mean);
    return level + sunk * (poles.level + poles.relief * MIN(level - 1, 0.0F) - level);
}

struct crust_row crust_row_of(struct crust *crust, const struct window *window, int row) {
    const struct world *world = crust->world;
    double squares = window_y(window, row) / world->extent, south = squares - floor(squares);
    int64_t planet = (int64_t)floor(squares);
    uint64_t seed = random_branch(world->seed, planet);
    if (!crust->has_plates || crust->planet != planet)
        *crust = (struct crust){world, crust->scratch, crust->scatter,
                                true,  planet,         plates_of(random_branch(seed, PLATES))};
    struct sphere_points points = points_of(crust, window, south);
    float shown = (float)detail_weight(world->extent / parts.features / window->spacing);
    struct crust_row made = {tectonics_of(crust, seed, &points, shown),
                             .level = floats(crust, points.count)};
    for (size_t i = 0; i < CRUST_NOISES; i++)
        SIMD(sphere_noise_fill, seed, noises[i], &points,
             made.noises[i] = floats(crust, points.count));
    for (int i = 0; i < points.count; i++)
        made.level[i] = level_at(&made, i, crust->scatter, (float)fabs(2 * south - 1), shown);
    return made;
}

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

struct survey {
    struct crust crust;
    double land;
};

static struct blob *find_sea_level(const void *context) {
    const struct survey *survey = context;
    struct crust crust = survey->crust;
    double spacing = crust.world->extent / SURVEY_SIDE;
    struct window window = window_at(spacing / 2, spacing / 2, spacing, SURVEY_SIDE, SURVEY_SIDE);
    size_t count = window_samples(&window);
    float *levels = floats(&crust, (int)count);
    for (int j = 0; j < SURVEY_SIDE; j++) {
        size_t mark = crust.scratch->used;
        memcpy(levels + j * SURVEY_SIDE, crust_row_of(&crust, &window, j).level,
               sizeof *levels * SURVEY_SIDE);
        scratch_rewind(crust.scratch, mark);
    }
    qsort(levels, count, sizeof *levels, compare_floats);
    float level =
        MAX(levels[(size_t)((1 - survey->land) * (double)count)], poles.level + poles.sea_above);
    struct blob *memo = NULL;
    blob_append(&memo, &level, sizeof level);
    return memo;
}

bool crust_sea_level(struct crust crust, double land, struct memos *memos, float *level) {
    struct key key = KEY_WITHIN(&crust.world->key, "sea level", 0);
    struct blob *memo =
        memo_get(memos, &key, MEMO_QUICK, find_sea_level, &(struct survey){crust, land});
    if (memo)
        *level = *(const float *)memo->bytes;
    blob_release(memo);
    return memo != NULL;
}
