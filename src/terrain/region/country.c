#include "terrain/region/country.h"

#include "terrain/eroded/cones.h"
#include "terrain/ramp.h"
#include "terrain/random.h"
#include "terrain/range.h"

/* Each has its own branch of the seed. */
enum { COAST, UPLANDS, RANGES, GRAIN_NOISE, SEAWARD, CONES };

static const struct {
    struct noise coast, uplands, ranges, grain;
} noises = {
    .coast = {COAST, .features = 1.6, .gain = 0.55},
    .uplands = {UPLANDS, .features = 1.3, .gain = 0.45},
    .ranges = {RANGES, .features = 1.1, .gain = 0.3},
    .grain = {GRAIN_NOISE, .features = 0.7, .gain = 0.4},
};

/* Lengths are extents, but the first is a share of the way from the middle to the rim. */
static const struct {
    float far_coast, far_noise;
    float slope;       /* of SHORE */
    float noise;       /* in the region's own coast */
    float most, least; /* SHORE */
    float mean;        /* stands in where the spacing cannot show a landmass */
} outline = {
    .far_coast = 0.84F,
    .far_noise = 0.07F,
    .slope = 1.4F,
    .noise = 0.14F,
    .most = 0.6F,
    .least = -0.5F,
    .mean = 0.1F,
};

static const struct {
    double mixed;              /* metres: the height of a mixture */
    float tilt;                /* of the uplands, away from the sea, in their noise */
    struct ramp upland, range; /* in that noise, and in the size of the ranges' */
    struct ramp off_coast;     /* in SHORE */
    float hills, mountains;    /* how far upland a mixture is each */
    float plain;               /* the share of the height that the lowland has */
} relief = {
    .mixed = 900,
    .tilt = 1.5F,
    .upland = {-0.7F, 0.9F},
    .range = {0.8F, 0},
    .off_coast = {-0.02F, 0.35F},
    .hills = 0.1F,
    .mountains = 0.72F,
    .plain = 0.08F,
};

static const struct {
    double spacing;      /* extents from one to the next */
    float radius, least; /* in that spacing, and the share of it that the smallest has */
    float slope;         /* their height over their radius */
} volcanoes = {
    .spacing = 0.5,
    .radius = 0.75F,
    .least = 0.25F,
    .slope = 0.33F,
};

double country_height(enum landscape chosen) {
    return chosen == LANDSCAPE_COUNT ? relief.mixed : landscape_rows[chosen].height;
}

/* In extents. Each square of a lattice has one, and the largest are rare. */
static float cones_at(uint64_t seed, double x, double y) {
    int64_t column = (int64_t)floor(x / volcanoes.spacing),
            row = (int64_t)floor(y / volcanoes.spacing);
    float highest = 0;
    for (int64_t j = row - 1; j <= row + 1; j++) {
        for (int64_t i = column - 1; i <= column + 1; i++) {
            uint64_t luck = random_branch(random_branch(seed, j), i);
            double east = x / volcanoes.spacing - (double)i - 0.25 - random_fraction(luck, 0) / 2;
            double south = y / volcanoes.spacing - (double)j - 0.25 - random_fraction(luck, 1) / 2;
            float size =
                i == 0 && j == 0 ? 1 : (float)(random_fraction(luck, 2) * random_fraction(luck, 3));
            float radius = volcanoes.radius * (volcanoes.least + (1 - volcanoes.least) * size);
            highest =
                MAX(highest,
                    radius * cone_with_crater((float)sqrt(east * east + south * south) / radius));
        }
    }
    return highest * volcanoes.slope * (float)volcanoes.spacing;
}

/* One sample's place and noises. Lengths are extents from the middle of its landmass. */
struct site {
    float east, south, seaward;
    float coast, upland, range;
};

static float shore_at(const struct country *country, float half, struct site site) {
    float x = site.east * site.east / (half * half), y = site.south * site.south / (half * half);
    float edge = sqrtf(MAX(x, y)), out = sqrtf(sqrtf(sqrtf(x * x * x * x + y * y * y * y)));
    float inside = MIN(outline.far_coast + outline.far_noise * site.coast - out,
                       0.99F - 2 * (float)COUNTRY_RIM - edge) *
                   half;
    if (country->land < 1)
        inside =
            MIN(inside, (float)country->land - 0.5F - site.seaward + outline.noise * site.coast);
    return CLAMP(outline.slope * inside, outline.least * (1 + site.coast / 4), outline.most);
}

static void raise_sample(const struct country *country, const struct erosion *erosion,
                         struct site site, const struct land_shape *shape, ptrdiff_t at) {
    float upland =
        smooth_step(relief.upland, site.upland - relief.tilt * CLAMP(site.seaward, -0.5F, 0.5F));
    float range = smooth_step(relief.range, fabsf(site.range));
    enum landscape kind = country->chosen;
    float share = 0.25F + 0.5F * upland * (0.4F + range);
    if (kind == LANDSCAPE_COUNT) {
        share = relief.plain + upland * upland * (0.4F + 0.5F * range);
        kind = upland > relief.mountains ? LANDSCAPE_MOUNTAINS
               : upland > relief.hills   ? LANDSCAPE_HILLS
                                         : LANDSCAPE_PLAINS;
    }
    float metres = (float)(country_height(country->chosen) * erosion->scale);
    shape->height[at] = metres * share * (float)erosion->unit_slope *
                        smooth_step(relief.off_coast, shape->shore[at]);
    shape->steepness[at] = 0.55F + 0.5F * upland;
    shape->kinds[at] = (int32_t)kind;
}

void country_shape(const struct country *country, const struct landform *landform,
                   const struct window *window, struct scratch *scratch,
                   const struct land_shape *shape) {
    const struct world *world = landform->world;
    const float *coasts = landform_noise(world, noises.coast, window, scratch);
    const float *uplands = landform_noise(world, noises.uplands, window, scratch);
    const float *ranges = landform_noise(world, noises.ranges, window, scratch);
    const float *grains = landform_noise(world, noises.grain, window, scratch);
    struct direction seaward = exact_turn(random_fraction(world->seed, SEAWARD));
    double side = landform->root_side * landform->erosion.root_cell,
           start = landform->origin * landform->erosion.root_cell;
    float half = (float)(side / world->extent / 2),
          shown = (float)detail_weight(side / 4 / window->spacing);
    bool has_cones = country->chosen == LANDSCAPE_VOLCANOES && shown == 1 &&
                     world->extent / 128 < CONES_LOST * landform->erosion.scale;
    for (int j = 0, at = 0; j < window->height; j++) {
        float south = half * (float)landform_across(window_y(window, j) - start, side);
        for (int i = 0; i < window->width; i++, at++) {
            float east = half * (float)landform_across(window_x(window, i) - start, side);
            struct site site = {
                east,       south,       (float)(east * seaward.x + south * seaward.y),
                coasts[at], uplands[at], ranges[at]};
            shape->shore[at] =
                outline.mean + shown * (shore_at(country, half, site) - outline.mean);
            site.seaward *= shown;
            raise_sample(country, &landform->erosion, site, shape, at);
            shape->across[at] = (site.seaward + 0.2F * grains[at]) * (float)world->extent;
            if (has_cones)
                shape->height[at] +=
                    (float)(MIN(world->extent, 30000) * landform->erosion.unit_slope) *
                    smooth_step(relief.off_coast, shape->shore[at]) *
                    cones_at(random_branch(world->seed, CONES), east + 0.25 + 0.02 * coasts[at],
                             south + 0.25 + 0.02 * uplands[at]);
        }
    }
}
