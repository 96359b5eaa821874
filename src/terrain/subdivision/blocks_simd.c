#include "terrain/subdivision/blocks.h"

#include "base/util.h"
#include "terrain/random.h"

enum { LEVELS_MAX = 48 };

/* Pushing the probability away from a half clears the coast of speckle. It also favours whichever
 * of land and water is commoner nearby, so it starts only when the blocks are small enough for that
 * to even out, and `land` stays true. */
#define PUSH 1.0F
enum { FIRST_PUSHED_LEVEL = 3 };

struct level {
    struct cells cells;
    float *blocks;
    uint32_t *column_keys;
    uint64_t row_seed;
    float roughening, push;
};

/* Two random numbers from a block's bits: from 0 to 1, and from -1 to 1. */
SIMD_INLINE float lot(uint32_t bits) {
    return (float)(int32_t)(bits >> 16) * 0x1p-16F;
}

SIMD_INLINE float wobble(uint32_t bits) {
    return random_signed(bits << 16);
}

static struct level begin_level(uint64_t seed, int number, struct cells cells,
                                struct scratch *scratch) {
    struct level level = {cells, SCRATCH_ARRAY(scratch, float, cells_count(cells)),
                          SCRATCH_ARRAY(scratch, uint32_t, cells.width),
                          random_branch(seed, 2 * number)};
    uint64_t column_seed = random_branch(seed, 2 * number + 1);
    for (int i = 0; i < cells.width; i++)
        level.column_keys[i] = (uint32_t)random_branch(column_seed, cells.x + i);
    return level;
}

static void scatter(const struct level *level, float land) {
    for (int j = 0; j < level->cells.height; j++) {
        uint32_t key = (uint32_t)random_branch(level->row_seed, level->cells.y + j);
        for (int i = 0; i < level->cells.width; i++) {
            uint32_t bits = random_point(level->column_keys[i], key);
            level->blocks[j * level->cells.width + i] =
                (lot(bits) < land ? 1.0F : -1.0F) * (0.8F + 0.25F * wobble(bits));
        }
    }
}

SIMD_INLINE float child(struct block_rules rules, struct level level, uint32_t bits, float parent,
                        float across, float down, float corner) {
    /* From -1 for water all round to 1 for land all round. */
    float leaning = rules.parent * copysignf(1, parent) + rules.corner * copysignf(1, corner) +
                    rules.side * (copysignf(1, across) + copysignf(1, down));
    leaning += level.push * leaning * (1 - leaning * leaning) / 2;
    /* The lot is centred in its step, so that rounding never floods land that has land all round.
     */
    float side = copysignf(1, leaning - (2 * lot(bits) - 1 + 0x1p-16F));
    float blend = parent + (3 * ((across - parent) + (down - parent)) + (corner - parent)) / 16;
    float rough = side * blend + level.roughening * wobble(bits);
    float least = level.roughening * (0.4F + 0.2F * wobble(bits));
    /* Ground beside the coast is kept low, or the coast's wandering would leave cliffs. */
    float votes =
        copysignf(1, parent) + copysignf(1, across) + copysignf(1, down) + copysignf(1, corner);
    float most = side * votes < 4 ? least + level.roughening * (side * votes + 4) / 6 : 2;
    return side * CLAMP(rough, least, most);
}

static void split(struct block_rules rules, struct level level, const struct level *parent) {
    for (int j = 0; j < level.cells.height; j++) {
        uint32_t key = (uint32_t)random_branch(level.row_seed, level.cells.y + j);
        const float *restrict own = parent->blocks + cells_index(parent->cells, level.cells.x / 2,
                                                                 level.cells.y / 2 + j / 2);
        const float *restrict next = own + (j % 2 ? parent->cells.width : -parent->cells.width);
        const uint32_t *restrict keys = level.column_keys;
        float *restrict row = level.blocks + j * level.cells.width;
        for (ptrdiff_t i = 0; i < level.cells.width / 2; i++) {
            float west = child(rules, level, random_point(keys[2 * i], key), own[i], own[i - 1],
                               next[i], next[i - 1]);
            float east = child(rules, level, random_point(keys[2 * i + 1], key), own[i], own[i + 1],
                               next[i], next[i + 1]);
            row[2 * i] = west;
            row[2 * i + 1] = east;
        }
    }
}

struct grid SIMD_DEFINE(blocks_split)(const struct block_rules *rules, struct cells wanted,
                                      struct scratch *scratch) {
    struct cells needed[LEVELS_MAX];
    needed[rules->last_level] = wanted;
    for (int number = rules->last_level; number > 0; number--)
        needed[number - 1] = cells_grown(cells_above(needed[number]), 1);

    struct level level = begin_level(rules->seed, 0, needed[0], scratch);
    scatter(&level, rules->land);
    float roughening = BLOCK_FIRST_ROUGHENING;
    for (int number = 1; number <= rules->last_level; number++) {
        struct level parent = level;
        level = begin_level(rules->seed, number, cells_below(cells_above(needed[number])), scratch);
        level.roughening = roughening;
        level.push = number >= FIRST_PUSHED_LEVEL ? PUSH : 0;
        split(*rules, level, &parent);
        roughening *= BLOCK_ROUGHNESS;
    }
    return (struct grid){.cells = level.cells, .samples = level.blocks};
}
