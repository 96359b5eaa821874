#include "terrain/region/base.h"

#include "terrain/eroded/surface.h"
#include "terrain/ramp.h"
#include "terrain/random.h"
#include "terrain/range.h"
#include "terrain/region/greys.h"
#include "terrain/region/png_heights.h"

enum { FEWEST_CELLS = 32, MOST_CELLS = 256 };

static const struct {
    float jitter;        /* in the least fall, so that rivers wander across level ground */
    float wet, dry;      /* the least SHORE on each side of the coast */
    float inland;        /* and the most */
    double drift;        /* cells that the ground beyond an edge wanders, for each cell out */
    struct ramp sinking; /* in the way from the edge to the rim */
} laying = {
    .jitter = 8,
    .wet = -0.012F,
    .dry = 0.004F,
    .inland = 0.6F,
    .drift = 0.5,
    .sinking = {0.05F, 1.1F},
};

static const struct {
    float hills, mountains; /* the slopes from which it is each */
    float finer;            /* the slope of a new hillside, over that of the pixels */
    float most;             /* STEEPNESS */
    int reach;              /* cells over which slopes are averaged */
} reading = {
    .hills = 0.04F,
    .mountains = 0.16F,
    .finer = 1.25F,
    .most = 3,
    .reach = 2,
};

static int side_within(const struct value *png, int most) {
    struct png_heights header = png_heights_header(png);
    int side = FEWEST_CELLS;
    while (side < most && side + side / 8 < MAX(header.width, header.height))
        side *= 2;
    return side;
}

int base_side(const struct value *png) {
    return side_within(png, MOST_CELLS);
}

int base_fine_levels(const struct value *png) {
    return __builtin_ctz((unsigned)(side_within(png, GREYS_SIDE_MAX) / base_side(png)));
}

static double metres_of(const struct base *base, float grey) {
    return base->black + grey * (base->white - base->black);
}

static float height_of(const struct base *base, const struct landform *landform, float grey) {
    return range_unsplit((float)(MAX(metres_of(base, grey), 0) / landform->world->max_elevation));
}

/* Metres as SHORE, which on land is also as far above 0 as the sea floor is below. */
static float shore_of(const struct landform *landform, double metres) {
    float depth = range_unsplit((float)MIN(fabs(metres) / -landform->world->min_elevation, 0.99));
    float shore = SIMD(shore_at_depth, (float)landform->shelf, depth);
    return metres > 0 ? CLAMP(-shore, laying.dry, laying.inland) : MIN(shore, laying.wet);
}

struct sheet_ground {
    float *shore, *height;
};

static struct sheet_ground ground_of(const struct base *base, const struct landform *landform,
                                     float *greys, struct scratch *scratch) {
    size_t count = cells_count(landform->easel.sheet);
    struct sheet_ground ground = {SCRATCH_ARRAY(scratch, float, count), greys};
    float jitter = laying.jitter * (float)landform->least_fall;
    for (size_t i = 0; i < count; i++) {
        float share = height_of(base, landform, greys[i]);
        ground.shore[i] = shore_of(landform, metres_of(base, greys[i]));
        ground.height[i] = share + MIN(jitter, 0.002F * share) *
                                       (float)random_fraction(landform->erosion.seed, (int64_t)i);
    }
    return ground;
}

/* Each cell takes the nearest of the sheet's, but for some wandering. The rim stays as it is. */
static void spread(struct sheet_ground ground, const struct landform *landform,
                   const struct level *level, struct scratch *scratch) {
    struct cells cells = level->cells, sheet = landform->easel.sheet;
    struct window window = cells_window(cells, landform->erosion.root_cell, true);
    const float *drifts =
        landform_noise(landform->world, (struct noise){-1, 5, 0.5}, &window, scratch);
    float margin = (float)(sheet.x - cells.x);
    for (int64_t y = cells.y, at = 0; y < cells.y + cells.height; y++) {
        for (int64_t x = cells.x; x < cells.x + cells.width; x++, at++) {
            int64_t across = x - CLAMP(x, 0, sheet.width - 1),
                    down = y - CLAMP(y, 0, sheet.height - 1);
            double drift = laying.drift * drifts[at];
            ptrdiff_t from =
                cells_index(sheet, CLAMP(x + (int64_t)(drift * (double)down), 0, sheet.width - 1),
                            CLAMP(y + (int64_t)(drift * (double)across), 0, sheet.height - 1));
            float out = sqrtf((float)(across * across + down * down)) / margin;
            float kept = 1 - smooth_step(laying.sinking, out * (1 + 0.2F * drifts[at]));
            float own = level->arrays[SHORE][at];
            level->arrays[SHORE][at] =
                out == 0 ? ground.shore[from]
                         : MIN(own, ground.shore[from] + (1 - kept) * MIN(own, 0.0F));
            level->arrays[HEIGHT][at] =
                level->arrays[SHORE][at] > 0 ? kept * kept * ground.height[from] : 0;
        }
    }
}

static const float *slopes_of(const struct landform *landform, const struct level *level,
                              struct scratch *scratch) {
    float *slopes = SCRATCH_ARRAY(scratch, float, cells_count(level->cells));
    const float *height = level->arrays[HEIGHT];
    float per_steep = (float)(1 / (landform->erosion.root_cell * landform->erosion.unit_slope));
    for (int32_t cell = 0; cell < (int32_t)cells_count(level->cells); cell++) {
        float sum = 0;
        for (int way = 0; way < WAY_NONE; way += 2)
            sum += fabsf(height[level_around(level, cell, way)] - height[cell]);
        slopes[cell] = 0.4F * sum * per_steep;
    }
    level_blur(level->cells, reading.reach, scratch, slopes);
    return slopes;
}

/* STEEPNESS is what makes the next level's hillsides a little steeper than the heightmap is. */
static void read_landscapes(const struct base *base, const struct landform *landform,
                            const struct level *level, struct scratch *scratch) {
    const float *slopes = slopes_of(landform, level, scratch);
    struct character next = erosion_character(&landform->erosion, 1);
    for (size_t i = 0; i < cells_count(level->cells); i++) {
        enum landscape kind = base->chosen != LANDSCAPE_COUNT ? base->chosen
                              : slopes[i] > reading.mountains ? LANDSCAPE_MOUNTAINS
                              : slopes[i] > reading.hills     ? LANDSCAPE_HILLS
                                                              : LANDSCAPE_PLAINS;
        float wanted = reading.finer * slopes[i] * next.steep, steepness = 1;
        for (int pass = 0; pass < 4; pass++)
            steepness = CLAMP(steepness * wanted / hillside_rise(&next, (int32_t)kind, steepness),
                              1e-4F, reading.most);
        level_kinds(level)[i] = (int32_t)kind;
        level->arrays[STEEPNESS][i] = steepness;
    }
}

bool base_lay(const struct base *base, const struct landform *landform, const struct level *level,
              struct scratch *scratch) {
    size_t mark = scratch->used;
    float *greys = SCRATCH_ARRAY(scratch, float, cells_count(landform->easel.sheet));
    if (!greys_read(base->png, landform->easel.sheet, scratch, greys))
        return false;
    spread(ground_of(base, landform, greys, scratch), landform, level, scratch);
    read_landscapes(base, landform, level, scratch);
    scratch_rewind(scratch, mark);
    return true;
}

/* Returns the means of each four, and leaves in `heights` what they add to a blend of those. */
static float *split_off_means(struct cells cells, struct scratch *scratch, float *heights) {
    struct cells above = cells_above(cells);
    float *means = SCRATCH_ZEROS(scratch, float, cells_count(above));
    for (int y = 0; y < cells.height; y++)
        for (int x = 0; x < cells.width; x++)
            means[cells_index(above, x / 2, y / 2)] += heights[cells_index(cells, x, y)] / 4;
    for (int y = 0; y < cells.height; y++) {
        int row = CLAMP(y / 2 + y % 2 * 2 - 1, 0, above.height - 1);
        for (int x = 0; x < cells.width; x++) {
            int column = CLAMP(x / 2 + x % 2 * 2 - 1, 0, above.width - 1);
            heights[cells_index(cells, x, y)] -= level_blend(
                means[cells_index(above, x / 2, y / 2)], means[cells_index(above, column, y / 2)],
                means[cells_index(above, x / 2, row)], means[cells_index(above, column, row)]);
        }
    }
    return means;
}

struct blob *base_fine_detail(const struct base *base, const struct landform *landform,
                              struct scratch *scratch) {
    const struct fine_base *fine = &landform->erosion.fine;
    struct cells cells = {0, 0, fine->root_side << fine->levels, fine->root_side << fine->levels};
    size_t mark = scratch->used,
           count = (4 * cells_count(cells) - 4 * cells_count(landform->easel.sheet)) / 3;
    float *heights = SCRATCH_ARRAY(scratch, float, cells_count(cells));
    struct blob *detail = NULL;
    float *added = greys_read(base->png, cells, scratch, heights)
                       ? blob_extend(&detail, sizeof *added * count)
                       : NULL;
    for (size_t i = 0; added && i < cells_count(cells); i++)
        heights[i] = height_of(base, landform, heights[i]);
    for (; added && count > 0; cells = cells_above(cells)) {
        float *means = split_off_means(cells, scratch, heights);
        memcpy(added + (count -= cells_count(cells)), heights, sizeof *added * cells_count(cells));
        heights = means;
    }
    scratch_rewind(scratch, mark);
    return detail;
}
