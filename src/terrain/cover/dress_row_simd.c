/* Colours are sRGB from 0 to 255, as each thing looks from above under a high sun. */
#include "terrain/cover/dress_row.h"

#include "terrain/climate_layers.h"
#include "terrain/cover/rows.h"
#include "terrain/eroded/wave.h"

struct rgb {
    float red, green, blue;
};

static const struct {
    struct rgb grey_rock, tan_rock, red_rock;
    struct rgb pale_soil, red_soil, loam, pale_sand, red_sand;
    struct rgb straw, meadow, tundra;
    struct rgb broadleaf, conifer, scrub, jungle;
    struct rgb snow, sea_ice, shallows, shelf, ocean, river, lake;
} palette = {
    .grey_rock = {100, 102, 105},
    .tan_rock = {144, 128, 110},
    .red_rock = {152, 112, 88},
    .pale_soil = {184, 168, 140},
    .red_soil = {168, 138, 106},
    .loam = {112, 98, 78},
    .pale_sand = {212, 198, 168},
    .red_sand = {208, 174, 128},
    .straw = {140, 130, 94},
    .meadow = {94, 112, 64},
    .tundra = {106, 106, 80},
    .broadleaf = {58, 80, 46},
    .conifer = {42, 62, 48},
    .scrub = {78, 84, 56},
    .jungle = {44, 74, 42},
    .snow = {222, 226, 232},
    .sea_ice = {208, 218, 228},
    .shallows = {52, 132, 134},
    .shelf = {22, 62, 90},
    .ocean = {13, 34, 68},
    .river = {62, 90, 88},
    .lake = {24, 56, 72},
};

/* Metres, of the tallest. */
static const float tallest[CLUMP_KINDS] = {
    [TREES] = 19, [SAPLINGS] = 13, [BUSHES] = 1.6F, [STONES] = 0.26F, [TUFTS] = 0.03F};

/* Where they are thickest: their mean height, and the share of the ground that they hide. */
#define MEAN_HEIGHT 0.36F
#define MEAN_COVER 0.85F

/* Metres by which bare rock is roughened, and by which each unit of its layers stands out. */
#define CRAGS 6.0F
#define LEDGES 0.3F

/* The layers in rock: metres from one to the next, and how much they show. */
static const struct {
    float thickness, strength;
} beds[] = {{310, 0.5F}, {127, 0.55F}, {47, 0.5F}, {17.3F, 0.4F}, {5.9F, 0.35F}, {1.7F, 0.3F}};

#define SHARE(layer) (row->shares[LAYER_##layer - LAYER_ROCK][i])

SIMD_INLINE struct rgb blend(struct rgb from, struct rgb to, float share) {
    return (struct rgb){mix(from.red, to.red, share), mix(from.green, to.green, share),
                        mix(from.blue, to.blue, share)};
}

SIMD_INLINE struct rgb plus(struct rgb sum, struct rgb added, float share) {
    return (struct rgb){sum.red + added.red * share, sum.green + added.green * share,
                        sum.blue + added.blue * share};
}

/* Brighter is a little warmer too. */
SIMD_INLINE struct rgb lighter(struct rgb colour, float by) {
    return (struct rgb){colour.red * (1 + 1.15F * by), colour.green * (1 + by),
                        colour.blue * (1 + 0.8F * by)};
}

struct site {
    float rise; /* from one sample to the next */
    float summer, wet, arid, hue, mottle;
};

SIMD_INLINE struct site site_at(const struct dress_row *row, int i) {
    const float *at = row->elevation + i;
    float east = at[1] - at[-1], south = at[row->stride] - at[-row->stride];
    float summer = row->summer - LAPSE_RATE * MAX(*at, 0.0F);
    return (struct site){0.5F * sqrtf(east * east + south * south),
                         summer,
                         row->moisture[i],
                         above(0.36F - row->moisture[i], 0.25F) * above(summer - 14, 6),
                         row->hue[i],
                         row->mottle[i]};
}

/* From about -1 to 1. A bed that is too thin for the samples is left out. */
SIMD_INLINE float strata_at(struct site site, float elevation) {
    float sum = 0, height = elevation + 25 * site.hue + 0.4F * site.mottle;
#pragma GCC unroll 8
    for (size_t bed = 0; bed < COUNT(beds); bed++) {
        float per_metre = 1 / beds[bed].thickness;
        float wave = fabsf(2 * fraction_of(height * per_metre + 0.2F * sum) - 1);
        sum += beds[bed].strength * (2 * above(wave - 0.5F, 0.3F) - 1) *
               CLAMP(1.5F - 4 * site.rise * per_metre, 0.0F, 1.0F);
    }
    return sum;
}

SIMD_INLINE struct rgb rock_at(struct site site, float strata) {
    struct rgb desert = blend(palette.tan_rock, palette.red_rock,
                              site.arid * above(site.hue + 0.9F * strata, 1.6F));
    struct rgb rock =
        blend(palette.grey_rock, desert, MIN(site.arid + 0.2F * above(site.hue, 1.5F), 1.0F));
    return lighter(rock, (0.06F + 0.05F * site.arid) * strata + 0.13F * site.mottle);
}

SIMD_INLINE struct rgb grass_at(struct site site) {
    struct rgb grass =
        blend(palette.straw, palette.meadow,
              above(site.wet + 0.06F * site.mottle + 0.03F * site.hue - 0.48F, 0.3F));
    return lighter(blend(grass, palette.tundra, above(10.5F - site.summer, 4)),
                   0.04F * site.mottle);
}

SIMD_INLINE struct rgb leaves_at(struct site site) {
    struct rgb leaves =
        blend(palette.broadleaf, palette.conifer, above(16 - site.summer + 3 * site.mottle, 5));
    leaves = blend(leaves, palette.jungle, above(site.summer - 29, 4));
    return lighter(blend(leaves, palette.scrub, above(0.48F - site.wet, 0.2F)),
                   0.07F * site.mottle);
}

/* Under any trees, bushes and stones. */
SIMD_INLINE struct rgb ground_at(const struct dress_row *row, int i, struct site site,
                                 struct rgb rock, struct rgb leaves) {
    float red = above(site.hue - 0.3F, 2.5F);
    struct rgb soil = blend(palette.loam, blend(palette.pale_soil, palette.red_soil, red),
                            MIN(0.25F + site.arid, 1.0F));
    struct rgb sand = blend(palette.pale_sand, palette.red_sand, site.arid * (0.3F + 0.7F * red));
    struct rgb sum = plus((struct rgb){0}, rock, SHARE(ROCK));
    sum = plus(sum, lighter(blend(rock, palette.tan_rock, 0.12F), 0.2F), SHARE(SCREE));
    sum = plus(sum, lighter(soil, 0.05F * site.mottle), SHARE(SOIL));
    sum = plus(sum, lighter(sand, 0.015F * site.mottle), SHARE(SAND));
    sum = plus(sum, grass_at(site), SHARE(GRASS));
    sum = plus(sum, lighter(blend(leaves, palette.loam, 0.12F), -0.12F), SHARE(FOREST));
    return plus(sum, palette.snow, SHARE(SNOW));
}

/* The share of a sample that is open water. A river that is narrower shows only faintly. */
SIMD_INLINE float water_at(const struct dress_row *row, int i, struct site site, float *depth) {
    const float *at = row->water + i, *ground = row->elevation + i;
    ptrdiff_t stride = row->stride;
    float deepest = MAX(MAX(MAX(at[-1], at[1]), MAX(at[-stride], at[stride])), *at);
    float lowest = MIN(MIN(ground[-1], ground[1]), MIN(ground[-stride], ground[stride]));
    float sea = CLAMP(0.5F - *ground / (site.rise + 1e-6F), 0.0F, 1.0F);
    float inland = CLAMP(0.5F - row->rivers[i], 0.0F, 1.0F) * MIN(6 * deepest, 1.0F);
    *depth = MAX(*at, 0.5F * deepest);
    return *ground <= 0 ? MAX(sea, inland) : MAX(lowest <= 0 ? sea : 0, inland);
}

SIMD_INLINE float dimmed(float depth, float half) {
    float share = half / (half + 0.41F * depth);
    return 1 - share * share;
}

/* The bed shows through, less and less with depth. */
SIMD_INLINE struct rgb under_water(struct rgb bed, float depth, float elevation, struct site site) {
    struct rgb sea = blend(blend(palette.river, palette.shallows, above(site.summer - 16, 14)),
                           palette.shelf, dimmed(depth, 14));
    sea = blend(sea, palette.ocean, dimmed(depth, 220));
    struct rgb fresh = blend(palette.river, palette.lake, dimmed(depth, 3));
    float inland = above(elevation - 0.5F, 0.5F);
    return blend(lighter(bed, -0.2F), blend(sea, fresh, inland),
                 dimmed(depth, mix(2.5F, 0.25F, inland)));
}

/* From the middle of the clearing, in its radii. */
SIMD_INLINE float away_at(const struct dress_row *row, int i) {
    float east = row->west + (float)i * row->spacing;
    return row->radius > 0 ? sqrtf(east * east + row->south * row->south) / row->radius : 2;
}

static void find_densities(const struct dress_row *row) {
#pragma GCC ivdep
    for (int i = 0; i < row->count; i++) {
        float away = away_at(row, i) + 0.08F * row->crags[i];
        float wet = row->moisture[i], patchy = above(row->crags[i], 1.5F);
        float summer = row->summer - LAPSE_RATE * row->elevation[i];
        float dry = above(row->rivers[i] - 0.3F, 0.3F) * above(row->elevation[i] - 1, 1);
        float woody = above(summer - 10, 2) * above(wet - 0.3F, 0.3F) * patchy;
        float trees = dry * above(away - 1, 0.3F) * (SHARE(FOREST) + 0.04F * woody * SHARE(GRASS));
        row->densities[TREES][i] = trees * (0.35F + 0.5F * patchy);
        row->densities[SAPLINGS][i] = 0.93F * trees;
        row->densities[BUSHES][i] = dry * above(away - 0.2F, 0.1F) *
                                    (0.5F * woody * SHARE(FOREST) + 0.12F * woody * SHARE(GRASS) +
                                     MIN(wet, 0.2F) * patchy * SHARE(SOIL));
        row->densities[STONES][i] = 0.7F * SHARE(SCREE) + 0.25F * SHARE(ROCK) +
                                    0.08F * patchy * (SHARE(SOIL) + 0.2F * SHARE(GRASS));
        row->densities[TUFTS][i] =
            dry * (SHARE(GRASS) + SHARE(FOREST)) + 0.3F * (SHARE(SOIL) + SHARE(SCREE));
    }
}

/* One kind of clump at a sample, or its mean where they are too small to tell apart. */
struct clump {
    float height, hiding, shade;
};

SIMD_INLINE struct clump clump_at(const struct dress_row *row, int kind, int i) {
    float shown = row->clumps[kind].shown, density = row->densities[kind][i],
          height = row->heights[kind][i];
    return (struct clump){tallest[kind] * mix(MEAN_HEIGHT * density, height, shown),
                          mix(MEAN_COVER * density, MIN(10 * height, 1.0F), shown),
                          shown * (0.14F * row->shades[kind][i] + 0.3F * height)};
}

SIMD_INLINE struct clump taller(struct clump one, struct clump other) {
    return (struct clump){MAX(one.height, other.height), MAX(one.hiding, other.hiding),
                          one.height > other.height ? one.shade : other.shade};
}

SIMD_INLINE uint32_t byte_of(float value) {
    return (uint32_t)(int32_t)(CLAMP(value, 0.0F, 255.0F) + 0.5F);
}

SIMD_INLINE void dress_sample(const struct dress_row *row, int i) {
    struct site site = site_at(row, i);
    float strata = strata_at(site, row->elevation[i] + row->crags[i]);
    struct rgb rock = rock_at(site, strata), leaves = leaves_at(site);
    struct clump tree = taller(clump_at(row, TREES, i), clump_at(row, SAPLINGS, i)),
                 bush = clump_at(row, BUSHES, i);
    struct clump stone = clump_at(row, STONES, i), tuft = clump_at(row, TUFTS, i);
    struct rgb colour = lighter(ground_at(row, i, site, rock, leaves),
                                0.5F * tuft.shade * row->densities[TUFTS][i]);
    colour = blend(colour, lighter(rock, 0.1F + 0.7F * stone.shade), stone.hiding);
    colour = blend(colour, lighter(blend(leaves, palette.scrub, 0.6F), bush.shade), bush.hiding);
    colour = blend(colour, lighter(leaves, tree.shade), tree.hiding);
    float depth, water = water_at(row, i, site, &depth);
    float ice = above(3.4F - site.summer + 0.3F * site.hue + 0.3F * site.mottle, 0.35F);
    colour = blend(colour,
                   blend(under_water(colour, depth, row->elevation[i], site),
                         lighter(palette.sea_ice, 0.02F * site.mottle), ice),
                   water);
    float finish = mix(FINISH_GROUND * (1 - MAX(MAX(tree.hiding, bush.hiding),
                                                0.5F * SHARE(GRASS) * row->clumps[TUFTS].shown)),
                       FINISH_WATER, water * (1 - ice));
    row->colours[i] = byte_of(colour.red) | byte_of(colour.green) << 8 |
                      byte_of(colour.blue) << 16 | byte_of(finish) << 24;
    float crag = SHARE(ROCK) * above(away_at(row, i) - 1, 0.9F) *
                 (CRAGS * row->crags[i] + LEDGES * strata * MIN(site.rise + 0.5F, 12.0F));
    row->standing[i] =
        (1 - water) * (MAX(MAX(tree.height, bush.height), stone.height) + tuft.height + crag);
}

void SIMD_DEFINE(dress_row)(const struct dress_row *given) {
    const struct dress_row copy = *given, *row = &copy;
    find_densities(row);
    for (int kind = 0; kind < CLUMP_KINDS; kind++)
        SIMD_DEFINE(clumps_row)
    (&row->clumps[kind], row->y,
     &(struct clump_row){row->densities[kind], row->heights[kind], row->shades[kind]});
#pragma GCC ivdep
    for (int i = 0, count = row->count; i < count; i++)
        dress_sample(row, i);
}
