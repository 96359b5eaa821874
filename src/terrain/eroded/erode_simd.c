/* Shapes the hillsides between the pinned rivers, by 3×3 steps over whole arrays. */
#include "terrain/eroded/refinement.h"
#include "terrain/eroded/sheet.h"

enum {
    INHERIT_SPOILS = 4,
    LEVEE_STEPS = 2,
    /* A hillside parent is within two steps of a river, so its children are within five. */
    GROWING_STEPS = 5,
    GULLY_AREA_STEPS = 3,
    CUTTING_STEPS = 2,
    CREEP_STEPS = 2,
    FINAL_AREA_STEPS = 6,
};

_Static_assert(INHERIT_SPOILS + LEVEE_STEPS + GROWING_STEPS + 1 + GULLY_AREA_STEPS + CUTTING_STEPS +
                       CREEP_STEPS ==
                   LEVEL_HEIGHT_HALO,
               "the halo must cover every step");
_Static_assert(LEVEL_HEIGHT_HALO + 1 + FINAL_AREA_STEPS == LEVEL_FULL_HALO, "and the last routing");

/* Even a ridge's cell slopes as if it drained this many more, which rounds the tops. */
#define RIDGE_AREA 4.0F
/* How much a cell's rise, its floor and its pull on streams vary at random. The last keeps streams
 * from following the grid. */
#define RISE_NOISE 0.4F
#define FLOOR_NOISE 0.15F
#define ROUTE_NOISE 0.5F
/* A full-grown gully's depth, in rises. */
#define GULLY_DEPTH 2.0F
/* A few steps of float32, relative to the height: the least rise that stays a rise. */
#define GRAIN 0x1p-21F

SIMD_INLINE float lowest_beside(const float *at, ptrdiff_t width) {
    return MIN(MIN(at[-1], at[1]), MIN(at[-width], at[width]));
}

SIMD_INLINE float lowest_diagonal(const float *at, ptrdiff_t width) {
    return MIN(MIN(at[-width - 1], at[-width + 1]), MIN(at[width - 1], at[width + 1]));
}

/* Flint's law: a stream's slope falls with the square root of its catchment. */
SIMD_INLINE float rise_of(float steepness, float area, float hillslope) {
    return steepness / sqrtf(area + (RIDGE_AREA + hillslope * hillslope));
}

/* Lowers each cell to a rise above its lowest neighbour, but not below its floor. It never goes
 * down to that neighbour, and nothing goes up, so every way down survives. */
static void relax(struct sheet *sheet, const float *restrict rise, const float *restrict floor) {
    struct span span = next_step(sheet);
    const float *restrict height = sheet->height;
    float *restrict lowered = sheet->spare;
    ptrdiff_t width = sheet->width;
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float straight = lowest_beside(&height[i], width) + rise[i];
        float diagonal = lowest_diagonal(&height[i], width) + rise[i] * DIAGONAL;
        float least = MIN(straight, diagonal) * (1 + GRAIN);
        least = MAX(least, floor[i]);
        lowered[i] = MIN(least, height[i]);
    }
    swap(&sheet->height, &sheet->spare);
}

/* Ground beside a river stays above the middle of the river's next step. Otherwise water would
 * leave the river wherever it runs along a slope. */
static void raise_levees(struct sheet *sheet) {
    const float *restrict height = sheet->height;
    const int32_t *restrict ways = sheet->pinned_ways;
    float *restrict midway = sheet->spare, *restrict levees = sheet->levees;
    ptrdiff_t width = sheet->width;
    struct span span = next_step(sheet);
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        uint32_t next = 0, bits;
        float below;
#define PICK(way, offset, nearness)                                                                \
    memcpy(&bits, &height[i + (offset)], sizeof bits);                                             \
    next |= bits & -(uint32_t)(ways[i] == (way));
        EACH_WAY(PICK)
        memcpy(&below, &next, sizeof below);
        midway[i] = ways[i] == WAY_UNDECIDED ? 0 : below + 0.45F * (height[i] - below);
    }
    span = next_step(sheet);
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float highest = 0;
#define RAISE(way, offset, nearness) highest = MAX(highest, midway[i + (offset)]);
        EACH_WAY(RAISE)
        levees[i] = highest;
    }
}

static void grow_hillsides(const struct refinement *work, struct sheet *sheet,
                           float *restrict rise) {
    const float *restrict steepness = work->level->arrays[STEEPNESS], *restrict height =
                                                                          sheet->height;
    const uint32_t *restrict dice = sheet->dice;
    float *restrict floor = work->floor;
    const float *restrict levees = sheet->levees;
    float per_steepness = rise_of(1, 1, work->hillslope);
    struct span span = current(sheet);
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float usual = steepness[i] * per_steepness, luck = roll(dice[i], DIE_ROUGHNESS);
        float roughened = floor[i] + FLOOR_NOISE * usual * luck;
        rise[i] = usual * (1 + RISE_NOISE * luck) + 1e-12F;
        floor[i] = height[i] < UNREACHED ? UNREACHED : MAX(roughened, levees[i]);
    }
    for (int step = 0; step < GROWING_STEPS; step++)
        relax(sheet, rise, floor);
}

/* Where water gathers, the floor drops and the slope eases, and the hillside relaxes to them. */
static void cut_gullies(const struct refinement *work, struct sheet *sheet, float *restrict rise,
                        int32_t *ways) {
    const float *restrict steepness = work->level->arrays[STEEPNESS];
    const uint32_t *restrict dice = sheet->dice;
    float *restrict floor = work->floor, *restrict pull = rise;
    struct span span = current(sheet);
    for (ptrdiff_t i = span.first; i < span.end; i++)
        pull[i] = 1 + ROUTE_NOISE * roll(dice[i], DIE_ROUTE);
    route(sheet, pull, ways);
    const uint8_t *restrict areas = accumulate(sheet, ways, GULLY_AREA_STEPS, 31, work->scratch);

    const float *restrict levees = sheet->levees;
    float hillslope = work->hillslope;
    float depth = GULLY_DEPTH * (float)work->erosion->carving * rise_of(1, 1, hillslope);
    span = current(sheet);
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float luck = roll(dice[i], DIE_ROUGHNESS), area = areas[i], grown = (area - 1) * 0.2F;
        rise[i] = rise_of(steepness[i], area, hillslope) * (1 + RISE_NOISE * luck) + 1e-12F;
        float cut = floor[i] - depth * steepness[i] * MIN(grown, 1.0F);
        floor[i] = MAX(cut, levees[i]);
    }
    for (int step = 0; step < CUTTING_STEPS; step++)
        relax(sheet, rise, floor);
}

/* Blurs the hillsides. A cell moves less than half way to its lowest neighbour, or to the nearest
 * one above it, so no two change places. */
static void creep(struct sheet *sheet) {
    struct span span = next_step(sheet);
    const float *restrict height = sheet->height;
    const int32_t *restrict pinned = sheet->pinned_ways;
    const float *restrict levees = sheet->levees;
    float *restrict crept = sheet->spare;
    ptrdiff_t width = sheet->width;
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        /* As unsigned bits, every step down sorts after every step up. */
        uint32_t least_up = 0x7f000000, bits;
        float pull = 0, down = 0, up, step;
#define LOOK(way, offset, nearness)                                                                \
    step = height[i + (offset)] - height[i];                                                       \
    pull += step * ((nearness) * (nearness) / 8);                                                  \
    down = MIN(down, step);                                                                        \
    memcpy(&bits, &step, sizeof bits);                                                             \
    least_up = MIN(least_up, bits);
        EACH_WAY(LOOK)
        memcpy(&up, &least_up, sizeof up);
        float grain = GRAIN * height[i];
        float lowest = MAX(0.45F * down + grain, levees[i] - height[i]);
        lowest = MIN(lowest, 0.0F);
        float highest = MAX(0.45F * up - grain, 0.0F);
        crept[i] = height[i] + (pinned[i] == WAY_UNDECIDED ? CLAMP(pull, lowest, highest) : 0);
    }
    swap(&sheet->height, &sheet->spare);
}

/* Gives each hillside its way down and its catchment, which say what the next level inherits. */
static void finish_flow(const struct refinement *work, struct sheet *sheet,
                        int32_t *restrict found) {
    route(sheet, NULL, found);
    const uint8_t *restrict counted =
        accumulate(sheet, found, FINAL_AREA_STEPS, FINAL_AREA_STEPS + 1, work->scratch);
    float *restrict areas = work->level->arrays[AREA];
    int32_t *restrict ways = level_ways(work->level);
    struct span span = current(sheet);
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        areas[i] += (float)(counted[i] * (ways[i] == WAY_UNDECIDED));
        ways[i] = found[i];
    }
}

void SIMD_DEFINE(level_erode)(const struct refinement *work, bool with_flow) {
    const struct level *level = work->level;
    size_t count = cells_count(level->cells);
    float *rise = SCRATCH_ARRAY(work->scratch, float, count);
    int32_t *ways = SCRATCH_ARRAY(work->scratch, int32_t, count);
    struct sheet sheet = {
        .width = level->cells.width,
        .count = (ptrdiff_t)count,
        .spoilt = INHERIT_SPOILS,
        .dice = work->dice,
        .pinned_ways = level_ways(level),
        .height = level->arrays[HEIGHT],
        .spare = SCRATCH_ARRAY(work->scratch, float, count),
        .levees = SCRATCH_ARRAY(work->scratch, float, count),
    };
    raise_levees(&sheet);
    grow_hillsides(work, &sheet, rise);
    cut_gullies(work, &sheet, rise, ways);
    for (int step = 0; step < CREEP_STEPS; step++)
        creep(&sheet);
    if (with_flow)
        finish_flow(work, &sheet, ways);
    if (sheet.height != level->arrays[HEIGHT])
        memcpy(level->arrays[HEIGHT], sheet.height, count * sizeof *sheet.height);
}
