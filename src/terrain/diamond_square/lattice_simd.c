#include "terrain/diamond_square/lattice.h"

/* The square step reaches 2 points, to diamond points that reach 3 more. */
enum { DIAMOND_REACH = 3, SQUARE_REACH = 2, REACH = DIAMOND_REACH + SQUARE_REACH };

struct level {
    uint64_t seed;
    int number;
    struct cells cells;
    float *heights;
    uint32_t *column_keys;
    float *row; /* room for one step's new points in a row */
};

static struct level begin_level(uint64_t seed, int number, struct cells cells,
                                struct scratch *scratch) {
    struct level level = {seed,
                          number,
                          cells,
                          SCRATCH_ARRAY(scratch, float, cells_count(cells)),
                          SCRATCH_ARRAY(scratch, uint32_t, cells.width),
                          SCRATCH_ARRAY(scratch, float, cells.width)};
    for (int i = 0; i < cells.width; i++)
        level.column_keys[i] = diamond_line_key(seed, number, 0, cells.x + i);
    return level;
}

static uint32_t row_key(const struct level *level, int row) {
    return diamond_line_key(level->seed, level->number, 1, level->cells.y + row);
}

static void scatter(const struct level *level, float amplitude) {
    for (int j = 0; j < level->cells.height; j++) {
        uint32_t key = row_key(level, j);
        for (int i = 0; i < level->cells.width; i++)
            level->heights[j * level->cells.width + i] =
                amplitude * random_signed(random_point(level->column_keys[i], key));
    }
}

/* The points between are zeroed only so that no vector lane ever holds rubbish. */
static void inherit(const struct level *level, const struct level *parent) {
    int width = level->cells.width;
    for (int j = 0; j < level->cells.height; j++) {
        float *restrict row = level->heights + j * width;
        const float *restrict from =
            parent->heights +
            cells_index(parent->cells, level->cells.x / 2, level->cells.y / 2 + j / 2);
        for (int i = 0; i < width / 2; i++) {
            row[2 * i] = from[i];
            row[2 * i + 1] = 0;
        }
    }
}

/* Makes every second point of a row from `first` on. The parents lie at ±a and ±b from it, and the
 * ring at ±2a ± b and ±a ± 2b, where a and b are offsets in the array. */
SIMD_INLINE void displace_row(const struct level *level, int row, int first, int margin,
                              ptrdiff_t a, ptrdiff_t b, float amplitude) {
    float *start = level->heights + row * level->cells.width + first;
    const uint32_t *restrict keys = level->column_keys + first;
    float *restrict made = level->row;
    uint32_t key = row_key(level, row);
    int count = (level->cells.width - margin - first + 1) / 2;
    for (ptrdiff_t i = 0; i < count; i++) {
        const float *at = start + 2 * i;
        float parents = (at[-a] + at[a]) + (at[-b] + at[b]);
        float ring = ((at[-2 * a - b] + at[2 * a + b]) + (at[-2 * a + b] + at[2 * a - b])) +
                     ((at[-a - 2 * b] + at[a + 2 * b]) + (at[-a + 2 * b] + at[a - 2 * b]));
        made[i] =
            diamond_mean(parents, ring) + amplitude * random_signed(random_point(keys[2 * i], key));
    }
    for (ptrdiff_t i = 0; i < count; i++)
        start[2 * i] = made[i];
}

static void displace(const struct level *level, float diamond, float square) {
    int width = level->cells.width, height = level->cells.height;
    for (int row = DIAMOND_REACH; row < height - DIAMOND_REACH; row += 2)
        displace_row(level, row, DIAMOND_REACH, DIAMOND_REACH, width + 1, width - 1, diamond);
    for (int row = REACH; row < height - REACH; row++)
        displace_row(level, row, REACH + row % 2, REACH, 1, width, square);
}

struct grid SIMD_DEFINE(diamond_refine)(const struct diamond_plan *plan, struct cells wanted,
                                        struct scratch *scratch) {
    struct cells needed[DIAMOND_LEVELS_MAX];
    needed[plan->last_level] = wanted;
    for (int number = plan->last_level; number > 0; number--)
        needed[number - 1] = cells_above(cells_grown(needed[number], REACH));

    struct level level = begin_level(plan->seed, 0, needed[0], scratch);
    scatter(&level, plan->square[0]);
    for (int number = 1; number <= plan->last_level; number++) {
        struct level parent = level;
        level = begin_level(plan->seed, number, cells_below(needed[number - 1]), scratch);
        inherit(&level, &parent);
        displace(&level, plan->diamond[number], plan->square[number]);
    }
    return (struct grid){.cells = level.cells, .samples = level.heights};
}
