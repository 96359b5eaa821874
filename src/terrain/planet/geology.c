#include "terrain/planet/geology.h"

#include "terrain/climate_layers.h"
#include "terrain/ramp.h"
#include "terrain/range.h"

/* Heights here are metres. */
static const struct {
    struct ramp off_coast,
        inland;         /* in SHORE: all land rises over the first, and plains over the second */
    struct ramp upland; /* in the uplands' noise */
    float lowest, rise, upland_rise;
} lowlands = {
    .off_coast = {-0.02F, 0.08F},
    .inland = {0, 0.45F},
    .upland = {-0.15F, 0.8F},
    .lowest = 25,
    .rise = 210,
    .upland_rise = 680,
};

static const struct {
    float range, plateau, arc, stretch, worn; /* the height of each at its strongest */
    float rift;                               /* the share of the height that one takes away */
    float massifs;                            /* how much noise varies a range */
    struct ramp belt, old;                    /* worn ranges, in the belts' noise and the rock's */
    float ceiling, knee; /* the height that land levels off towards, from a share of it */
} highlands = {
    .range = 3000,
    .plateau = 4200,
    .arc = 1100,
    .stretch = 800,
    .worn = 900,
    .rift = 0.7F,
    .massifs = 0.55F,
    .belt = {0.11F, 0.01F},
    .old = {-0.3F, 0.3F},
    .ceiling = 5000,
    .knee = 0.7F,
};

/* Where each landscape starts. */
static const struct {
    float volcanic, range, plateau, stretch, worn; /* in the strength of each */
    float tableland,
        bedded;  /* metres, and below which the rock's noise says that it lies in beds */
    float hilly; /* in the rock's noise and the uplands' together */
} onsets = {
    .volcanic = 0.75F,
    .range = 0.17F,
    .plateau = 0.3F,
    .stretch = 0.45F,
    .worn = 0.75F,
    .tableland = 440,
    .bedded = -0.25F,
    .hilly = 0.02F,
};

static const struct {
    float summits;         /* metres that they stand above the mean */
    float icy, scoured;    /* °C below which ice has cut mountains, at their summits, and hills */
    float arid, dry, damp; /* moistures */
} climates = {
    .summits = 1300,
    .icy = -6,
    .scoured = -10,
    .arid = 0.27F,
    .dry = 0.33F,
    .damp = 0.66F,
};

/* The strength of all that raises the ground. */
struct forces {
    float range, plateau, arc, stretch, rift, worn, upland, rock;
};

static struct forces forces_at(const struct geology *geology, const struct crust_row *row, int i) {
    struct tectonics at = row->tectonics[i];
    float rock = row->noises[NOISE_ROCK][i], amount = geology->mountains;
    float massif = amount * MAX(1 + highlands.massifs * row->noises[NOISE_ISLES][i], 0.0F);
    float belt = fabsf(row->noises[NOISE_BELTS][i]) / (sqrtf(amount) + TINY);
    return (struct forces){
        .range = at.range * massif,
        .plateau = at.plateau * amount,
        .arc = at.arc * massif,
        .stretch = at.stretch * MIN(amount, 1.0F),
        .rift = MIN(at.rift, 1.0F),
        .worn = smooth_step(highlands.belt, belt) * smooth_step(highlands.old, rock) * massif,
        .upland = row->noises[NOISE_UPLANDS][i],
        .rock = rock,
    };
}

static float height_of(struct forces forces, float shore) {
    float inland = smooth_step(lowlands.inland, shore),
          high = smooth_step(lowlands.upland, forces.upland);
    float plain = lowlands.lowest + lowlands.rise * inland +
                  lowlands.upland_rise * high * high * (1 + 2 * inland) / 3;
    float young =
        MAX(highlands.range * forces.range, highlands.plateau * MIN(1.3F * forces.plateau, 1.0F));
    float height = plain + MAX(young, highlands.arc * forces.arc) + highlands.worn * forces.worn +
                   highlands.stretch * forces.stretch * inland;
    height *= 1 - highlands.rift * forces.rift;
    return highlands.ceiling * soft_limit(height / highlands.ceiling, highlands.knee);
}

static enum landscape landscape_of(struct forces forces, float height) {
    if (MAX(forces.arc, forces.rift) * (1 + 2 * forces.rock) > onsets.volcanic && forces.range < 1)
        return LANDSCAPE_VOLCANOES;
    if (forces.range + forces.arc / 2 > MAX(onsets.range, forces.plateau) ||
        forces.worn > onsets.worn)
        return LANDSCAPE_MOUNTAINS;
    if (forces.plateau > onsets.plateau)
        return forces.rock > 0 ? LANDSCAPE_BASINS : LANDSCAPE_CANYONS;
    if (forces.stretch > onsets.stretch)
        return LANDSCAPE_BASINS;
    if (height > onsets.tableland && forces.rock < onsets.bedded && forces.range == 0)
        return LANDSCAPE_CANYONS;
    bool is_hilly = forces.rock + forces.upland + 4 * (forces.range + forces.worn) > onsets.hilly;
    return is_hilly ? LANDSCAPE_HILLS : LANDSCAPE_PLAINS;
}

/* A landscape is gentler than usual where it stands lower than usual. */
struct ground geology_at(const struct geology *geology, const struct crust_row *row, int column) {
    struct forces forces = forces_at(geology, row, column);
    struct ground ground = {row->level[column] - geology->sea_level, .landscape = geology->chosen};
    float metres = height_of(forces, ground.shore);
    if (ground.landscape == LANDSCAPE_COUNT)
        ground.landscape = landscape_of(forces, metres);
    float usual = (float)landscape_rows[ground.landscape].height;
    if (geology->chosen != LANDSCAPE_COUNT)
        metres = usual * (1 + smooth_step(lowlands.inland, ground.shore)) *
                 (2 + CLAMP(forces.upland, -1.0F, 1.0F)) / 3;
    ground.steepness = CLAMP(metres / usual, 0.6F, 1.7F);
    ground.height = metres / PLANET_SUMMIT * smooth_step(lowlands.off_coast, ground.shore);
    return ground;
}

enum landscape geology_weathered(struct ground ground, struct weather weather) {
    float temperature = weather.temperature - LAPSE_RATE * ground.height * PLANET_SUMMIT;
    switch (ground.landscape) {
    case LANDSCAPE_MOUNTAINS:
        return temperature - LAPSE_RATE * climates.summits < climates.icy &&
                       weather.moisture > climates.arid
                   ? LANDSCAPE_ALPINE
                   : LANDSCAPE_MOUNTAINS;
    case LANDSCAPE_HILLS:
        if (temperature < climates.scoured && weather.moisture > climates.damp)
            return LANDSCAPE_ALPINE;
        return weather.moisture < climates.dry && temperature > 0 ? LANDSCAPE_BASINS
                                                                  : LANDSCAPE_HILLS;
    case LANDSCAPE_PLAINS:
        return weather.moisture < climates.arid && temperature > 0 ? LANDSCAPE_DUNES
                                                                   : LANDSCAPE_PLAINS;
    case LANDSCAPE_BASINS:
        return weather.moisture > climates.damp || weather.temperature < 0 ? LANDSCAPE_HILLS
                                                                           : LANDSCAPE_BASINS;
    default:
        return ground.landscape;
    }
}
