#include "terrain/eroded/lakes.h"

#include "terrain/random.h"

static const struct {
    float least_runoff; /* of the river's catchment; a drier one could not keep a lake full */
    float smallest;     /* cells of catchment that a sill needs */
    float largest;      /* cells of catchment: larger rivers have filled their lakes with silt */
    float least, luck;  /* a lake's allowance for each cell of its reach, and what luck may add */
    float step;         /* the allowance that goes to reaching the next cell */
    float climb;        /* and to each hillside's rise by which that stood above the water */
    float noise;
} scooping = {
    .least_runoff = 0.08F,
    .smallest = 60,
    .largest = 20000,
    .least = 0.6F,
    .luck = 1.2F,
    .step = 0.5F,
    .climb = 0.6F,
    .noise = 0.8F,
};

struct claim {
    int32_t cell;
    float height, allowance;
};

struct digging {
    const struct founding *founding;
    const struct level *level;
    float *allowances; /* above 0 in the new lakes */
};

static float luck_at(const struct digging *digging, int32_t cell, int die) {
    struct cells cells = digging->level->cells;
    const struct founding *founding = digging->founding;
    uint64_t seed = random_branch(founding->erosion->seed, -100 - founding->depth);
    uint64_t row = random_branch(seed + (uint64_t)die, cells.y + cell / cells.width);
    return (float)random_fraction(
        row, erosion_column(founding->erosion, founding->depth, cells.x + cell % cells.width));
}

static bool is_sill(const struct digging *digging, const struct sheet *sheet, int32_t cell) {
    const struct level *level = digging->level;
    float area = level->arrays[AREA][cell];
    double chance = digging->founding->chance *
                    digging->founding->character->lakes[level_landscape(level, cell)];
    return area < scooping.largest && luck_at(digging, cell, 0) < chance &&
           sheet_holds(sheet, cell) &&
           level->arrays[DISCHARGE][cell] > scooping.least_runoff * area &&
           level->arrays[LAKE][cell] >= LAKE_REACH &&
           level_ways(level)[level_beside(level, cell, level_ways(level)[cell])] != WAY_NONE;
}

/* A cell beside a new lake joins it unless the lake would spill there, or meet another. A river
 * joins only once the cell that it runs to has. With no allowance left, the claim fails. */
static struct claim claim_for(const struct digging *digging, int32_t cell, float surface) {
    const struct level *level = digging->level;
    const float *height = level->arrays[HEIGHT], *lake = level->arrays[LAKE];
    struct claim claim = {cell, surface};
    if (lake[cell] < LAKE_REACH || height[cell] < surface ||
        (level->arrays[AREA][cell] >= RIVER_AREA &&
         digging->allowances[level_beside(level, cell, level_ways(level)[cell])] == 0))
        return claim;
    for (int way = 0; way < WAY_NONE; way++) {
        ptrdiff_t next = level_beside(level, cell, way);
        if (lake[next] <= 0 ? height[next] != surface : way % 2 == 0 && height[next] < surface)
            return (struct claim){cell};
        if (way % 2 == 0)
            claim.allowance = MAX(claim.allowance, digging->allowances[next]);
    }
    float rise = hillside_rise(digging->founding->character, level_kinds(level)[cell],
                               level->arrays[STEEPNESS][cell]);
    claim.allowance -= scooping.step + scooping.climb * (height[cell] - surface) / (rise + TINY) +
                       scooping.noise * luck_at(digging, cell, 1);
    return claim;
}

/* Grants the claims that hold, each once, and returns how many of those there are. */
static size_t grant(const struct digging *digging, struct claim *claims, size_t count) {
    const struct level *level = digging->level;
    size_t granted = 0;
    for (size_t i = 0; i < count; i++) {
        int32_t cell = claims[i].cell;
        if (claims[i].allowance <= 0 || digging->allowances[cell] > 0)
            continue;
        digging->allowances[cell] = claims[i].allowance;
        level->arrays[HEIGHT][cell] = claims[i].height;
        level->arrays[LAKE][cell] = -LAKE_REACH;
        if (level->arrays[AREA][cell] < RIVER_AREA)
            level_make_still(level, cell);
        claims[granted++] = claims[i];
    }
    return granted;
}

static size_t find_sills(const struct digging *digging, const struct sheet *sheet,
                         const int32_t *rivers, size_t river_count, struct claim *claims) {
    const struct level *level = digging->level;
    size_t count = 0;
    for (const int32_t *cell = rivers; cell < rivers + river_count; cell++)
        if (is_sill(digging, sheet, *cell))
            claims[count++] =
                (struct claim){*cell, level->arrays[HEIGHT][*cell],
                               (float)digging->founding->reach *
                                   (scooping.least + scooping.luck * luck_at(digging, *cell, 2))};
    return count;
}

/* Every claim of a pass is judged before any is granted, so their order does not matter. */
static size_t spread(const struct digging *digging, const struct sheet *sheet,
                     const struct claim *granted, size_t count, struct claim *claims) {
    size_t made = 0;
    for (const struct claim *from = granted; from < granted + count; from++) {
        for (int way = 0; way < WAY_NONE; way += 2) {
            ptrdiff_t cell = level_beside(digging->level, from->cell, way);
            if (sheet_holds(sheet, cell))
                claims[made++] = claim_for(digging, (int32_t)cell, from->height);
        }
    }
    return made;
}

void lakes_found(const struct founding *founding, const struct level *level, struct sheet *sheet,
                 struct scratch *scratch) {
    struct digging digging = {founding, level};
    int32_t *rivers = SCRATCH_ARRAY(scratch, int32_t, sheet->count + 1);
    size_t count = sheet_find(current(sheet), level->arrays[AREA], scooping.smallest, rivers);
    struct claim *claims = SCRATCH_ARRAY(scratch, struct claim, count);
    count = find_sills(&digging, sheet, rivers, count, claims);
    if (count > 0)
        digging.allowances = SCRATCH_ZEROS(scratch, float, sheet->count);
    for (int pass = 0; pass < founding->reach; pass++) {
        count = grant(&digging, claims, count);
        sheet->spoilt += !founding->is_whole;
        struct claim *further = SCRATCH_ARRAY(scratch, struct claim, 4 * count);
        count = spread(&digging, sheet, claims, count, further);
        claims = further;
    }
    grant(&digging, claims, count);
}
