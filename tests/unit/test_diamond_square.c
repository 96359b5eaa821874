#include "terrain/diamond_square/lattice.h"
#include "unit.h"

static const struct diamond_plan plan = {
    .seed = 7, .last_level = 3, .diamond = {0, 0.7F, 0.4F, 0.2F}, .square = {1, 0.5F, 0.3F, 0.1F}};

/* The definition, point by point: which step made a point is in its low bits. */
static float height(int level, int64_t x, int64_t y) { /* NOLINT(misc-no-recursion) */
    if (level > 0 && !(x & 1) && !(y & 1))
        return height(level - 1, x >> 1, y >> 1);
    float random = random_signed(random_point(diamond_line_key(plan.seed, level, 0, x),
                                              diamond_line_key(plan.seed, level, 1, y)));
    if (level == 0)
        return plan.square[0] * random;
    int64_t diagonal = x & y & 1;
#define PAIR(a, b)                                                                                 \
    (height(level, x - ((a) - (b)*diagonal), y - ((b) + (a)*diagonal)) +                           \
     height(level, x + ((a) - (b)*diagonal), y + ((b) + (a)*diagonal)))
    float parents = PAIR(1, 0) + PAIR(0, 1);
    float ring = (PAIR(2, 1) + PAIR(2, -1)) + (PAIR(1, 2) + PAIR(1, -2));
    return diamond_mean(parents, ring) + (diagonal ? plan.diamond : plan.square)[level] * random;
}

static void check_window(struct cells wanted) {
    struct scratch scratch;
    assert_true(scratch_init(&scratch));
    simd_use(simd_widest());
    struct grid grid = SIMD(diamond_refine, &plan, wanted, &scratch);
    for (int64_t y = wanted.y; y < wanted.y + wanted.height; y++)
        for (int64_t x = wanted.x; x < wanted.x + wanted.width; x++)
            assert_true(grid.samples[cells_index(grid.cells, x, y)] ==
                        height(plan.last_level, x, y));
    scratch_clear(&scratch);
}

TEST(refining_a_window_equals_the_definition) {
    check_window((struct cells){-5, -2, 9, 4});
    check_window((struct cells){((int64_t)1 << 46) + 3, -((int64_t)1 << 45), 3, 5});
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(refining_a_window_equals_the_definition)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
