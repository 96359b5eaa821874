/* Grows hillsides up from the pinned rivers. The streams that form on them become the next level's
 * rivers. */
#include "terrain/eroded/steps/step.h"

/* A hillside parent is within two steps of a river, so its children are within five. */
enum { GROWING_PASSES = 5 };

static const struct {
    float floor_noise; /* how much a cell's floor varies at random, in rises */
    float foot;        /* what shoulders add beside a river, for all that they take higher up */
} hillside = {
    .floor_noise = 0.15F,
    .foot = 0.5F,
};

SIMD_INLINE float lowest_beside(const float *at, ptrdiff_t width) {
    return MIN(MIN(at[-1], at[1]), MIN(at[-width], at[width]));
}

SIMD_INLINE float lowest_diagonal(const float *at, ptrdiff_t width) {
    return MIN(MIN(at[-width - 1], at[-width + 1]), MIN(at[width - 1], at[width + 1]));
}

/* Lowers each cell to a rise above its lowest neighbour, but not below its floor. It never goes
 * down to that neighbour, and nothing goes up, so every way down survives. */
static void lower(struct refinement *work, const float *restrict floor) {
    const float *restrict height = work->level.arrays[HEIGHT], *restrict rise = work->rise;
    float *restrict lowered = work->spare,
                    above = 1 + erosion_least_rise(work->erosion, work->depth);
    ptrdiff_t width = work->sheet.width;
    struct span span = next_pass(&work->sheet);
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float straight = lowest_beside(&height[i], width) + rise[i];
        float diagonal = lowest_diagonal(&height[i], width) + rise[i] * DIAGONAL;
        float least = MIN(straight, diagonal) * above;
        least = MAX(least, floor[i]);
        lowered[i] = MIN(least, height[i]);
    }
    keep_spare_heights(work);
}

/* With shoulders, a hillside climbs fast from its river and then levels off. */
static void bulge(const struct refinement *work) {
    const struct character character = work->character;
    const int32_t *restrict kinds = level_kinds(&work->level);
    const float *restrict height = work->level.arrays[HEIGHT];
    float *restrict rise = work->rise, *restrict lowest = work->spare;
    struct sheet sheet = work->sheet; /* the first growing pass spoils the same ring */
    struct span span = next_pass(&sheet);
#pragma GCC ivdep
    for (ptrdiff_t i = span.first; i < span.end; i++)
        lowest[i] =
            MIN(lowest_beside(&height[i], sheet.width), lowest_diagonal(&height[i], sheet.width));
#pragma GCC ivdep
    for (ptrdiff_t i = span.first; i < span.end; i++)
        rise[i] *= 1 + trait_of(character.shoulders, kinds[i]) *
                           (lowest[i] < UNREACHED ? hillside.foot : -1);
}

#define GROWN (BIT(HEIGHT) | BIT(RISE))

STEP(grow, .halo = GROWING_PASSES, .reads = GROWN | BIT(FLOOR) | BIT(LEVEES) | BIT(KIND),
     .writes = GROWN) {
    const struct character character = work->character;
    const int32_t *restrict kinds = level_kinds(&work->level);
    const float *height = work->level.arrays[HEIGHT];
    const uint32_t *restrict dice = work->dice;
    const float *restrict levees = work->levees, *restrict smooth = work->floor;
    float *restrict floor = SCRATCH_ARRAY(work->scratch, float, work->sheet.count);
    float *rise = work->rise;
    struct span span = current(&work->sheet);
    bulge(work);
#pragma GCC ivdep
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float usual = rise[i], luck = roll(dice[i], DIE_ROUGHNESS);
        float roughened = smooth[i] + hillside.floor_noise * usual * luck;
        rise[i] = usual * (1 + trait_of(character.knobs, kinds[i]) * luck) + TINY;
        floor[i] = height[i] < UNREACHED ? UNREACHED : MAX(roughened, levees[i]);
    }
    for (int pass = 0; pass < GROWING_PASSES; pass++)
        lower(work, floor);
}

/* False if no stream is wholly buried. Those that are get their floor back. */
static bool uncover(const struct refinement *work, float *restrict floor) {
    const float *restrict buried = work->buried, *restrict area = work->level.arrays[AREA];
    const float *restrict smooth = work->floor, *restrict levees = work->levees;
    struct span span = current(&work->sheet);
    int any = 0;
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        bool is_free = (buried[i] == 1) & (area[i] > 0);
        float own = MAX(smooth[i], levees[i]);
        floor[i] = is_free ? own : UNREACHED;
        any |= is_free;
    }
    return any;
}

#define RELEASED (BIT(HEIGHT) | BIT(WAY) | BIT(AREA) | BIT(DISCHARGE))

/* A stream that kept its course under the soil would come to cross the slope, and hold up a bump.
 */
STEP(release, .halo = 2, .reads = RELEASED | GROWN | BIT(FLOOR) | BIT(BURIED) | BIT(LEVEES),
     .writes = RELEASED) {
    float *floor = SCRATCH_ARRAY(work->scratch, float, work->sheet.count);
    if (!uncover(work, floor))
        return;
    ptrdiff_t width = work->sheet.width;
    lower(work, floor);
    const float *restrict height = work->level.arrays[HEIGHT];
    float *restrict area = work->level.arrays[AREA], *restrict discharge =
                                                         work->level.arrays[DISCHARGE];
    int32_t *restrict ways = level_ways(&work->level);
    struct span span = next_pass(&work->sheet);
#pragma GCC ivdep
    for (ptrdiff_t i = span.first; i < span.end; i++) {
        float lowest = MIN(lowest_beside(&height[i], width), lowest_diagonal(&height[i], width));
        bool is_free = (floor[i] < UNREACHED) & (lowest < height[i]);
        ways[i] = is_free ? WAY_UNDECIDED : ways[i];
        area[i] = is_free ? 0 : area[i];
        discharge[i] = is_free ? 0 : discharge[i];
    }
}
