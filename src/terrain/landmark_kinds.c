#include "terrain/landmark_kinds.h"

#include "terrain/eroded/landscape.h"
#include "terrain/layers.h"

enum { SIDE = 2 * LANDMARK_RADIUS + 1 };

static const struct {
    double climb;    /* fine spacings, below which a search for mountains only climbs */
    double upstream; /* a river at this share of max_elevation is well away from its mouth */
    double tidal;    /* and one below this is an arm of the sea */
    double timberline, mild; /* °C: the mean of mountains that have both trees and snow, and how far
                                from it will do */
    double wooded;           /* the moisture that is enough for those trees */
    double frozen;           /* °C below which a place is all ice */
} taste = {
    .climb = 256,
    .upstream = 0.008,
    .tidal = 0.0002,
    .timberline = 5,
    .mild = 14,
    .wooded = 0.8,
    .frozen = -8,
};

double landmark_fine_spacing(const struct world *world) {
    return CLAMP(world->extent / 65536, WINDOW_MIN_SPACING, 16);
}

static double sample(const struct prospect *prospect, enum layer layer) {
    return prospect->field->samples[layer][prospect->at];
}

static double range_of(const struct world *world) {
    return world->max_elevation - world->min_elevation;
}

struct neighbourhood {
    double centre, mean;
    double relief;  /* as a share of the world's range */
    double land;    /* the share that is */
    double fitting; /* and that is the right landscape too */
    bool on_shore;  /* land, with water beside it */
};

static struct neighbourhood survey(const struct prospect *prospect) {
    const float *at = prospect->field->samples[LAYER_ELEVATION] + prospect->at;
    const float *landscapes = prospect->field->samples[LAYER_LANDSCAPE];
    ptrdiff_t stride = prospect->field->window.width;
    struct neighbourhood around = {.centre = *at};
    double lowest = *at, highest = *at;
    for (int dy = -LANDMARK_RADIUS; dy <= LANDMARK_RADIUS; dy++) {
        for (int dx = -LANDMARK_RADIUS; dx <= LANDMARK_RADIUS; dx++) {
            double elevation = at[dy * stride + dx];
            around.mean += elevation;
            around.land += elevation > 0;
            around.fitting +=
                landscapes && elevation > 0 &&
                (int)landscapes[prospect->at + dy * stride + dx] == prospect->kind->landscape;
            lowest = MIN(lowest, elevation);
            highest = MAX(highest, elevation);
        }
    }
    around.mean /= SIDE * SIDE;
    around.land /= SIDE * SIDE;
    around.fitting /= SIDE * SIDE;
    around.relief = (highest - lowest) / range_of(prospect->world);
    around.on_shore = *at > 0 && (at[-1] <= 0 || at[1] <= 0 || at[-stride] <= 0 || at[stride] <= 0);
    return around;
}

/* The middle rows win a tie, since a planet's poles are ice. */
static double temperate(const struct prospect *prospect, double merit) {
    const struct window *window = &prospect->field->window;
    double poleward =
        2 * window_y(window, (int)(prospect->at / window->width)) / prospect->world->extent - 1;
    bool is_frozen = field_has(prospect->field, LAYER_TEMPERATURE) &&
                     sample(prospect, LAYER_TEMPERATURE) < taste.frozen;
    return merit * (1 - 0.08 * MIN(poleward * poleward, 1)) / (is_frozen ? 2 : 1);
}

/* On a planet, the best are wet, and stand across the timberline. */
static double range_score(const struct prospect *prospect, struct neighbourhood around) {
    int landscape = (int)sample(prospect, LAYER_LANDSCAPE);
    bool is_range = landscape == LANDSCAPE_MOUNTAINS || landscape == LANDSCAPE_ALPINE;
    double off = (sample(prospect, LAYER_TEMPERATURE) - taste.timberline) / taste.mild;
    double scenery = MAX(1 - off * off, 0) * MIN(sample(prospect, LAYER_MOISTURE), taste.wooded);
    double height = MIN(around.mean / prospect->world->max_elevation, 0.35);
    double grandeur = 4 * height + 12 * around.relief * (around.land == 1);
    return around.centre > 0 ? 1 + is_range + (0.05 + is_range * scenery) * (0.5 + grandeur) : 0;
}

/* The most relief is on a flank, so the last looks only climb, to a summit with a view. */
static double mountains_score(const struct prospect *prospect) {
    const struct world *world = prospect->world;
    struct neighbourhood around = survey(prospect);
    bool is_far = prospect->field->window.spacing >= taste.climb * landmark_fine_spacing(world);
    if (is_far && world->algorithm->is_planet)
        return range_score(prospect, around);
    return 1 + (around.mean + around.centre - 2 * world->min_elevation) / range_of(world) +
           (around.land == 1 && is_far ? around.relief : 0);
}

/* Half land and half water, and with some shape to it. */
static double coast_score(const struct prospect *prospect) {
    struct neighbourhood around = survey(prospect);
    return around.on_shore ? temperate(prospect, 1 - fabs(around.land - 0.5) + around.relief / 4)
                           : -1 - fabs(around.centre) / range_of(prospect->world);
}

/* What height counts against a plain: a little, until it is a plateau half way to the `top`. */
static double loftiness(const struct world *world, double elevation, double top) {
    double bottom = MAX(world->min_elevation, 0);
    double plateau = 2 * (elevation - bottom) / (top - bottom + 1e-9) - 1;
    return fabs(elevation) / MAX(range_of(world), fabs(world->max_elevation)) / 3 +
           CLAMP(plateau, 0, 1);
}

static bool is_dry(const struct prospect *prospect) {
    return sample(prospect, LAYER_ELEVATION) > 0 &&
           !(field_has(prospect->field, LAYER_LAKES) && sample(prospect, LAYER_LAKES) > 0);
}

static double at_sea(const struct prospect *prospect) {
    return -1 + MIN(sample(prospect, LAYER_ELEVATION), 0) / range_of(prospect->world);
}

/* All land, level, and low. */
static double plains_score(const struct prospect *prospect) {
    struct neighbourhood around = survey(prospect);
    if (!is_dry(prospect))
        return at_sea(prospect);
    return temperate(prospect, 2 * around.land + 3 - around.relief -
                                   loftiness(prospect->world, around.mean, prospect->top) +
                                   3 * around.fitting);
}

/* Any will do, so a search stays where it is if it can. */
static double land_score(const struct prospect *prospect) {
    ptrdiff_t side = prospect->field->window.width;
    ptrdiff_t east = prospect->at % side - side / 2, south = prospect->at / side - side / 2;
    return is_dry(prospect) ? 1 / (1 + (double)(east * east + south * south)) : at_sea(prospect);
}

static double landscape_score(const struct prospect *prospect) {
    if (!is_dry(prospect) || (int)sample(prospect, LAYER_LANDSCAPE) != prospect->kind->landscape)
        return -1;
    struct neighbourhood around = survey(prospect);
    bool is_near = around.land == 1 && prospect->field->window.spacing <
                                           taste.climb * landmark_fine_spacing(prospect->world) * 2;
    double standing = (around.centre - around.mean) / range_of(prospect->world);
    double drama =
        prospect->kind->landscape == LANDSCAPE_VOLCANOES ? MAX(standing, 0) : around.relief;
    return temperate(prospect, 1 + around.fitting + is_near * prospect->kind->relief * drama);
}

struct waterside {
    double depth, flow, moisture, inland;
    double lake, sea; /* of the nine samples around */
};

static struct waterside waterside_of(const struct prospect *prospect) {
    const struct field *field = prospect->field;
    double height = sample(prospect, LAYER_ELEVATION) / prospect->world->max_elevation;
    struct waterside side = {height > 0 ? sample(prospect, LAYER_WATER) : 0,
                             sample(prospect, LAYER_FLOW), sample(prospect, LAYER_MOISTURE),
                             CLAMP(height / taste.upstream, 0, 1)};
    for (ptrdiff_t dy = -1; dy <= 1; dy++) {
        for (ptrdiff_t at = prospect->at + dy * field->window.width - 1, end = at + 3; at < end;
             at++) {
            side.lake += field->samples[LAYER_LAKES][at];
            side.sea += field->samples[LAYER_ELEVATION][at] <= 0;
        }
    }
    return side;
}

/* For samples that are too far apart to show any water. */
static double by_flow(struct waterside side) {
    return -1 - 1 / (1 + side.flow * side.moisture * side.moisture);
}

/* Failing one, a wet valley will have some at a finer level. */
static double lake_score(const struct prospect *prospect) {
    struct waterside side = waterside_of(prospect);
    return sample(prospect, LAYER_LAKES) > 0
               ? temperate(prospect, side.depth * side.lake)
               : -1 - 1 / (1 + side.depth * side.inland * side.inland);
}

static double river_score(const struct prospect *prospect) {
    struct waterside side = waterside_of(prospect);
    return side.depth > 0 && side.lake + side.sea == 0
               ? temperate(prospect, side.depth * sqrt(side.flow) * side.inland)
               : by_flow(side);
}

static double mouth_score(const struct prospect *prospect) {
    struct waterside side = waterside_of(prospect);
    return side.depth > 0 && side.sea > 0 ? temperate(prospect, side.depth * sqrt(side.flow))
                                          : by_flow(side);
}

/* From afar, any alpine coast may have one. */
static double fjord_score(const struct prospect *prospect) {
    double height = sample(prospect, LAYER_ELEVATION) / prospect->world->max_elevation;
    if (height <= 0 || (int)sample(prospect, LAYER_LANDSCAPE) != LANDSCAPE_ALPINE)
        return -3;
    struct neighbourhood around = survey(prospect);
    double walls = around.fitting * around.mean / prospect->world->max_elevation;
    double depth = sample(prospect, LAYER_WATER);
    if (height < taste.tidal && depth > 0)
        return temperate(prospect, MAX(walls, 1e-9) * depth * depth * depth);
    return -2 + (around.on_shore || height < taste.tidal ? temperate(prospect, around.fitting)
                                                         : -height);
}

#define WATER                                                                                      \
    (LAYER_BIT(LAYER_WATER) | LAYER_BIT(LAYER_MOISTURE) | LAYER_BIT(LAYER_FLOW) |                  \
     LAYER_BIT(LAYER_LAKES))
#define GROUND (LAYER_BIT(LAYER_LANDSCAPE) | LAYER_BIT(LAYER_LAKES))
#define WARMTH LAYER_BIT(LAYER_TEMPERATURE)
#define IN_LANDSCAPE(kind, weight)                                                                 \
    landscape_score, GROUND, WARMTH, .good = 0.5, .closest = 16, .landscape = (kind),              \
                                     .relief = (weight),                                           \
                                     .remedy = "use continents and set landscape"

static const struct landmark_kind kinds[LANDMARK_NONE] = {
    [LANDMARK_MOUNTAINS] = {"mountains", mountains_score,
                            .likes = GROUND | WARMTH | LAYER_BIT(LAYER_MOISTURE), .good = 0.03,
                            .closest = 1.0 / 16},
    [LANDMARK_COAST] = {"coast", coast_score, .likes = WARMTH, .good = 0.5, .closest = 1},
    [LANDMARK_PLAINS] = {"plains", plains_score, .likes = GROUND | WARMTH, .good = 0.15,
                         .landscape = LANDSCAPE_PLAINS},
    [LANDMARK_LAND] = {"land", land_score, .likes = LAYER_BIT(LAYER_LAKES), .good = 1,
                       .closest = 1},
    [LANDMARK_LAKE] = {"lake", lake_score, WATER, WARMTH, .good = 1, .closest = 1,
                       .remedy = "raise lakes"},
    [LANDMARK_RIVER] = {"river", river_score, WATER, WARMTH, .good = 0.5, .closest = 1,
                        .remedy = "raise raininess"},
    [LANDMARK_MOUTH] = {"mouth", mouth_score, WATER, WARMTH, .good = 1, .closest = 1,
                        .remedy = "raise raininess"},
    [LANDMARK_FJORD] = {"fjord", fjord_score, GROUND | LAYER_BIT(LAYER_WATER), WARMTH, .good = 0.5,
                        .closest = 1, .landscape = LANDSCAPE_ALPINE,
                        .remedy = "use continents with landscape=alpine"},
    [LANDMARK_ALPINE] = {"alpine", IN_LANDSCAPE(LANDSCAPE_ALPINE, 2)},
    [LANDMARK_HILLS] = {"hills", IN_LANDSCAPE(LANDSCAPE_HILLS, 0)},
    [LANDMARK_CANYONS] = {"canyons", IN_LANDSCAPE(LANDSCAPE_CANYONS, 8)},
    [LANDMARK_BASINS] = {"basins", IN_LANDSCAPE(LANDSCAPE_BASINS, 0.5)},
    [LANDMARK_DUNES] = {"dunes", IN_LANDSCAPE(LANDSCAPE_DUNES, 4)},
    [LANDMARK_VOLCANOES] = {"volcanoes", IN_LANDSCAPE(LANDSCAPE_VOLCANOES, 12)},
};

const struct landmark_kind *landmark_kind(enum landmark landmark) {
    return &kinds[landmark];
}

bool landmark_suits(enum landmark landmark, const struct algorithm *algorithm) {
    return !(kinds[landmark].needs & ~layers_of(algorithm));
}

const char *landmark_name_at(size_t index) {
    return index < COUNT(kinds) ? kinds[index].name : NULL;
}
