/* Each cover takes its share of what the ones before it left: snow, rock, scree, sand, forest and
 * grass. The rest is soil. */
#include "terrain/cover/cover_row.h"

#include "terrain/climate_layers.h"
#include "terrain/cover/rows.h"

/* Where each cover is half of the ground, and how far to either side of that its edge runs. */
struct edge {
    float at, width;
};

static const struct {
    struct edge snow, slides;          /* °C in summer, and the slope that sheds it */
    struct edge rock, scree;           /* slopes, on dry or cold ground */
    float rooted;                      /* how much steeper both are where a forest could grow */
    struct edge beach;                 /* metres above the sea */
    struct edge tree_line, grass_line; /* °C in summer */
    struct edge forest, grass;         /* moisture */
} edges = {
    .snow = {4.6F, 0.35F},
    .slides = {1.0F, 0.12F},
    .rock = {0.68F, 0.06F},
    .scree = {0.52F, 0.08F},
    .rooted = 0.42F,
    .beach = {1.6F, 0.5F},
    .tree_line = {10.5F, 0.8F},
    .grass_line = {6.8F, 1.6F},
    .forest = {0.6F, 0.035F},
    .grass = {0.27F, 0.17F},
};

/* One sample's ground and climate. */
struct site {
    float slope, doubt; /* with the slopes that are too small to show, and how unsure that is */
    float shelter;      /* from -1 to 1 */
    float summer, wet;
    float broad, ragged;
};

SIMD_INLINE struct site site_at(const struct cover_row *row, int i) {
    const float *at = row->elevation + i;
    float west = at[-1] - *at, east = at[1] - *at, north = at[-row->stride] - *at,
          south = at[row->stride] - *at;
    float eastward = (east - west) * (0.5F * row->per_metre),
          southward = (south - north) * (0.5F * row->per_metre);
    float hollow = (west + east + north + south) /
                   (fabsf(west) + fabsf(east) + fabsf(north) + fabsf(south) + 1e-6F);
    float shelter = row->shelter[i] + row->curving * hollow, rough = row->roughness[i];
    float shade = row->poleward * southward / (0.5F + fabsf(southward));
    float moisture = row->moisture[i], broad = row->broad[i], ragged = row->ragged[i];
    float varied = 4 * moisture * (1 - moisture) + 0.3F;
    shelter /= sqrtf(1 + shelter * shelter);
    return (struct site){
        sqrtf(eastward * eastward + southward * southward + rough * rough),
        rough,
        shelter,
        row->summer - LAPSE_RATE * MAX(*at, 0.0F) - 1.6F * shade + 0.45F * broad,
        moisture + varied * (0.09F * shade + 0.07F * broad),
        broad,
        ragged,
    };
}

/* Snow gathers in hollows, and needs more cold where little falls. */
SIMD_INLINE float snow_at(const struct cover_row *row, struct site site) {
    float cold = edges.snow.at - site.summer + 1.6F * site.shelter + 0.4F * site.ragged +
                 3 * (MIN(site.wet, 0.6F) - 0.5F);
    float steep = site.slope * (1 + 0.2F * site.ragged) - 0.15F * site.shelter -
                  0.03F * CLAMP(cold, 0.0F, 10.0F);
    return above(cold, edges.snow.width + 0.7F * row->ragged_hidden + 2.5F * site.doubt) *
           above(edges.slides.at - steep, edges.slides.width + 0.6F * site.doubt);
}

/* Beside and under water. */
SIMD_INLINE float sand_at(const struct cover_row *row, struct site site, int i) {
    float bed = row->elevation[i] - row->flat * row->water[i];
    float height = bed - edges.beach.at * (1 + 0.3F * site.broad + 0.15F * site.ragged);
    float beach = above(-height, edges.beach.width) * above(bed + 30, 25);
    float drift =
        above(row->drift[i] + 0.1F * site.ragged - 0.45F, 0.15F + 0.1F * row->ragged_hidden);
    return MAX(beach, drift * above(row->drift[i] - 0.1F, 0.1F));
}

/* Floodplains that can grow trees are partly meadow. */
SIMD_INLINE float forest_at(const struct cover_row *row, struct site site, int i) {
    float wet = site.wet - row->floors[i] * (0.1F - 0.05F * site.broad) +
                0.12F * MIN(site.slope, 0.5F) + 0.008F * CLAMP(17 - site.summer, 0.0F, 8.0F);
    float warm = site.summer + 0.8F * site.shelter - edges.tree_line.at;
    return above(wet - edges.forest.at,
                 edges.forest.width + 0.13F * row->broad_hidden + 0.1F * site.doubt) *
           above(warm, edges.tree_line.width + 2 * site.doubt);
}

SIMD_INLINE float take(float *left, float share) {
    float taken = *left * share;
    *left -= taken;
    return taken;
}

void SIMD_DEFINE(cover_row)(const struct cover_row *given) {
    const struct cover_row copy = *given, *row = &copy;
#pragma GCC ivdep
    for (int i = 0; i < row->count; i++) {
        struct site site = site_at(row, i);
        float left = 1, dry = 1 - above(row->water[i] - 0.3F, 0.3F);
        float rooted = above(site.wet - 0.45F, 0.25F) * above(site.summer - edges.grass_line.at, 4);
        float steep = site.slope * (1 + 0.2F * site.ragged) - edges.rooted * rooted;
        float unsure = 0.25F * site.slope * row->ragged_hidden + 0.5F * site.doubt;
        float crag = steep - 0.14F * site.shelter + 0.02F * CLAMP(9 - site.summer, 0.0F, 5.0F);
        float frost =
            above(edges.grass_line.at - site.summer + 0.5F * site.ragged, edges.grass_line.width);
        float talus =
            above(steep + 0.08F * site.shelter - edges.scree.at, edges.scree.width + unsure);
        float grass = above(site.wet + 0.03F * site.ragged - edges.grass.at, edges.grass.width);
        row->shares[LAYER_SNOW - LAYER_ROCK][i] = take(&left, dry * snow_at(row, site));
        row->shares[0][i] = take(&left, above(crag - edges.rock.at, edges.rock.width + unsure));
        row->shares[LAYER_SCREE - LAYER_ROCK][i] = take(&left, MAX(talus, 0.85F * dry * frost));
        row->shares[LAYER_SAND - LAYER_ROCK][i] = take(&left, sand_at(row, site, i));
        row->shares[LAYER_FOREST - LAYER_ROCK][i] = take(&left, dry * forest_at(row, site, i));
        row->shares[LAYER_GRASS - LAYER_ROCK][i] = take(&left, dry * grass * (1 - frost));
        row->shares[LAYER_SOIL - LAYER_ROCK][i] = left;
    }
}
