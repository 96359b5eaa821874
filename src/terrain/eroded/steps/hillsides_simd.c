/* Grows hillsides up from the pinned rivers, and cuts gullies into them. */
#include "terrain/eroded/steps/step.h"

enum {
    /* A hillside parent is within two steps of a river, so its children are within five. */
    GROWING_PASSES = 5,
    GULLY_AREA_PASSES = 3,
    CUTTING_PASSES = 2,
};

static const struct {
    float rise_noise;  /* how much a cell's rise varies at random */
    float floor_noise; /* and its floor, in rises */
} hillside = {
    .rise_noise = 0.4F,
    .floor_noise = 0.15F,
};

static const struct {
    float route_noise; /* in a cell's pull on streams, so that they do not follow the grid */
    float depth;       /* in rises, when full-grown */
    float growth;      /* the share of that for each cell upstream */
} gully = {
    .route_noise = 0.5F,
    .depth = 2,
    .growth = 0.2F,
};

SIMD_INLINE float lowest_beside(const float *at, ptrdiff_t width) {
    return MIN(MIN(at[-1], at[1]), MIN(at[-width], at[width]));
}

SIMD_INLINE float lowest_diagonal(const float *at, ptrdiff_t width) {
    return MIN(MIN(at[-width - 1], at[-width + 1]), MIN(at[width - 1], at[width + 1]));
}

/* Lowers each cell to a rise above its lowest neighbour, but not below its floor. It never goes
 * down to that neighbour, and nothing goes up, so every way down survives. */
static void lower(struct span span, ptrdiff_t width, const float *restrict height,
                  const float *restrict rise, const float *restrict floor,
                  float *restrict lowered) {
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float straight = lowest_beside(&height[i], width) + rise[i];
        float diagonal = lowest_diagonal(&height[i], width) + rise[i] * DIAGONAL;
        float least = MIN(straight, diagonal) * (1 + GRAIN);
        least = MAX(least, floor[i]);
        lowered[i] = MIN(least, height[i]);
    }
}

static void relax(struct refinement *work, const float *rise, int passes) {
    for (int pass = 0; pass < passes; pass++) {
        lower(next_pass(&work->sheet), work->sheet.width, work->level.arrays[HEIGHT], rise,
              work->floor, work->spare);
        keep_spare_heights(work);
    }
}

#define HILLSIDE_READS (BIT(HEIGHT) | BIT(STEEPNESS) | BIT(FLOOR) | BIT(LEVEES))

STEP(grow, .halo = GROWING_PASSES, .reads = HILLSIDE_READS, .writes = BIT(HEIGHT) | BIT(FLOOR)) {
    float *rise = SCRATCH_ARRAY(work->scratch, float, work->sheet.count);
    const float *restrict steepness = work->level.arrays[STEEPNESS];
    const float *height = work->level.arrays[HEIGHT];
    const uint32_t *restrict dice = work->dice;
    float *floor = work->floor;
    const float *restrict levees = work->levees;
    float per_steepness = hillside_rise(1, 1, work->hillslope);
    struct span span = current(&work->sheet);
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float usual = steepness[i] * per_steepness, luck = roll(dice[i], DIE_ROUGHNESS);
        float roughened = floor[i] + hillside.floor_noise * usual * luck;
        rise[i] = usual * (1 + hillside.rise_noise * luck) + TINY;
        floor[i] = height[i] < UNREACHED ? UNREACHED : MAX(roughened, levees[i]);
    }
    relax(work, rise, GROWING_PASSES);
}

/* The catchments that the hillsides have before they are cut, in the scratch. It overwrites `pull`.
 */
static const uint8_t *gully_areas(struct refinement *work, float *pull) {
    const uint32_t *restrict dice = work->dice;
    int32_t *ways = SCRATCH_ARRAY(work->scratch, int32_t, work->sheet.count);
    struct span span = current(&work->sheet);
    for (ptrdiff_t i = span.first; i < span.end; i++)
        pull[i] = 1 + gully.route_noise * roll(dice[i], DIE_ROUTE);
    route(&work->sheet, work->level.arrays[HEIGHT], level_ways(&work->level), pull, ways);
    return accumulate(&work->sheet, ways, GULLY_AREA_PASSES, ACCUMULATED_MAX, work->scratch);
}

/* Where water gathers, the floor drops and the slope eases, and the hillside relaxes to them. */
STEP(gullies, .halo = 1 + GULLY_AREA_PASSES + CUTTING_PASSES, .reads = HILLSIDE_READS | BIT(WAY),
     .writes = BIT(HEIGHT) | BIT(FLOOR)) {
    float *rise = SCRATCH_ARRAY(work->scratch, float, work->sheet.count);
    const uint8_t *restrict areas = gully_areas(work, rise);
    const float *restrict steepness = work->level.arrays[STEEPNESS];
    const uint32_t *restrict dice = work->dice;
    float *floor = work->floor;
    const float *restrict levees = work->levees;
    float hillslope = work->hillslope;
    float depth = gully.depth * (float)work->erosion->carving * hillside_rise(1, 1, hillslope);
    struct span span = current(&work->sheet);
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float luck = roll(dice[i], DIE_ROUGHNESS), area = areas[i],
              grown = (area - 1) * gully.growth;
        rise[i] =
            hillside_rise(steepness[i], area, hillslope) * (1 + hillside.rise_noise * luck) + TINY;
        float cut = floor[i] - depth * steepness[i] * MIN(grown, 1.0F);
        floor[i] = MAX(cut, levees[i]);
    }
    relax(work, rise, CUTTING_PASSES);
}
