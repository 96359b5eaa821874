#include "terrain/eroded/cones.h"

#include <assert.h>

#include "terrain/random.h"

/* From great stratovolcanoes to cinder cones. */
static const struct size {
    double cell;   /* metres: it is born in the first that are no larger */
    double height; /* of the tallest, over its radius */
    double chance; /* against the landscape's */
    double crater; /* over its radius */
} sizes[] = {
    {40000, 0.13, 0.8, 0.035},
    {20000, 0.19, 1, 0.05},
    {10000, 0.21, 0.8, 0.07},
    {2500, 0.26, 0.03, 0.16},
};

static const struct {
    int growing;     /* levels for which one takes shape, before erosion has it to itself */
    double least;    /* the radius of the smallest, in its cell */
    double lowest;   /* and the height of the lowest, against the tallest */
    double straight; /* the share of a plain cone in the profile; the rest is its cube */
    double lobes;    /* the most that one series of them shortens the radius by */
    double bowl;     /* a crater's depth, in what the cone rises inside its rim */
} cone = {
    .growing = 5,
    .least = 0.38,
    .lowest = 0.55,
    .straight = 0.75,
    .lobes = 0.42,
    .bowl = 1.7,
};

static int32_t bit_of(const struct size *size) {
    return KIND_CONE << (size - sizes);
}

static int birth_depth(const struct erosion *erosion, const struct size *size) {
    return erosion_depth(erosion, size->cell * erosion->scale);
}

static uint64_t luck_of(const struct erosion *erosion, int depth, int64_t x, int64_t y) {
    uint64_t row = random_branch(random_branch(erosion->seed, -200 - depth), y);
    return random_branch(row, erosion_column(erosion, depth, x));
}

static bool gives_birth(const struct erosion *erosion, int depth, const struct level *parent,
                        const struct size *size, int64_t x, int64_t y) {
    ptrdiff_t at = cells_index(parent->cells, x, y);
    double chance = size->chance * landscape_rows[level_landscape(parent, at)].cones;
    bool is_clear = size == sizes + COUNT(sizes) - 1 || level_kinds(parent)[at] < KIND_CONE;
    return chance > 0 && is_clear && parent->arrays[AREA][at] < RIVER_AREA &&
           parent->arrays[PLAIN][at] > 1 && parent->arrays[LAKE][at] >= LAKE_REACH &&
           erosion_cell(erosion, depth) > size->cell * erosion->scale / 2 &&
           random_fraction(luck_of(erosion, depth, x, y), 0) < chance;
}

int32_t cones_found(const struct erosion *erosion, int depth, const struct level *parent,
                    const struct level *level) {
    struct cells cells = level->cells;
    int32_t bits = 0;
    for (const struct size *size = sizes; size < sizes + COUNT(sizes); size++) {
        if (birth_depth(erosion, size) != depth - 1)
            continue;
        for (int64_t y = cells.y; y < cells.y + cells.height; y++)
            for (int64_t x = cells.x; x < cells.x + cells.width; x++)
                if (gives_birth(erosion, depth - 1, parent, size, x >> 1, y >> 1))
                    level_kinds(level)[cells_index(cells, x, y)] |= bit_of(size);
        bits |= bit_of(size);
    }
    return bits;
}

int32_t cones_growing(const struct erosion *erosion, int depth) {
    int32_t bits = 0;
    for (const struct size *size = sizes; size < sizes + COUNT(sizes); size++)
        bits |= depth <= birth_depth(erosion, size) + cone.growing ? bit_of(size) : 0;
    return bits;
}

enum { LOBES = 5 };

/* Lengths are in the cell of its birth. */
struct volcano {
    int64_t column, row;
    double x, y, radius, height;
    struct direction lobes[LOBES]; /* where each series has one, and how strongly */
};

static struct volcano volcano_of(const struct erosion *erosion, const struct size *size, int depth,
                                 int64_t column, int64_t row) {
    uint64_t luck = luck_of(erosion, depth, column, row);
    double radius = cone.least + (0.5 - cone.least) * random_fraction(luck, 1);
    double stature = cone.lowest + (1 - cone.lowest) * random_fraction(luck, 2);
    struct volcano volcano = {column,
                              row,
                              radius + (1 - 2 * radius) * random_fraction(luck, 3),
                              radius + (1 - 2 * radius) * random_fraction(luck, 4),
                              radius,
                              size->height * stature * radius * erosion_cell(erosion, depth) *
                                  erosion->unit_slope};
    for (int n = 0; n < LOBES; n++) {
        struct direction turn = exact_turn(random_fraction(luck, 5 + n));
        double strength = cone.lobes * random_fraction(luck, -1 - n) / sqrt(n + 1);
        volcano.lobes[n] = (struct direction){strength * turn.x, strength * turn.y};
    }
    return volcano;
}

/* From 0 at the summit to 1 at the foot, which comes in between the lobes of lava. */
static double distance_out(const struct volcano *volcano, double east, double south) {
    double distance = sqrt(east * east + south * south) + 1e-12, shortening = 1;
    struct direction bearing = {east / distance, south / distance}, multiple = bearing;
    for (const struct direction *lobe = volcano->lobes; lobe < volcano->lobes + LOBES; lobe++) {
        shortening += fabs(direction_turned(multiple, *lobe).x);
        multiple = direction_turned(multiple, bearing);
    }
    return distance * shortening / volcano->radius;
}

/* From 1 at the summit to 0 at the foot, which is `out` = 1. */
static double profile(double out) {
    double up = MAX(1 - out, 0);
    return up * up * (cone.straight + (1 - cone.straight) * up);
}

static double part_at(const struct size *size, enum cone_part part, double out) {
    if (part == CONE_BODY)
        return profile(out);
    double rim = profile(size->crater),
           inside = MAX(1 - out * out / (size->crater * size->crater), 0);
    return MIN(rim - profile(out), 0) - (cone.bowl - 1) * (1 - rim) * inside;
}

float cone_with_crater(float out) {
    const struct size *size = &sizes[2];
    return (float)((profile(out) + part_at(size, CONE_CRATER, out)) / profile(size->crater));
}

static void add_size(const struct erosion *erosion, int depth, const struct level *level,
                     const struct size *size, enum cone_part part, struct cells cells,
                     float *heights) {
    int birth = birth_depth(erosion, size), shift = MAX(depth - birth, 0);
    assert(shift < 63);
    int64_t side = (int64_t)1 << shift;
    struct volcano volcano = {INT64_MIN};
    for (int64_t y = cells.y; y < cells.y + cells.height; y++) {
        const int32_t *kinds = level_kinds(level) + cells_index(level->cells, cells.x, y);
        for (int64_t x = cells.x; x < cells.x + cells.width; x++, heights++) {
            if (!(*kinds++ & bit_of(size)))
                continue;
            if (volcano.column != x >> shift || volcano.row != y >> shift)
                volcano = volcano_of(erosion, size, birth, x >> shift, y >> shift);
            double east = ((double)(x & (side - 1)) + 0.5) / (double)side - volcano.x;
            double south = ((double)(y & (side - 1)) + 0.5) / (double)side - volcano.y;
            *heights +=
                (float)(volcano.height * part_at(size, part, distance_out(&volcano, east, south)));
        }
    }
}

void cones_add(const struct erosion *erosion, int depth, const struct level *level, int32_t bits,
               enum cone_part part, struct cells cells, float *heights) {
    for (const struct size *size = sizes; size < sizes + COUNT(sizes); size++)
        if (bits & bit_of(size))
            add_size(erosion, depth, level, size, part, cells, heights);
}
