/* Prints the CPU seconds that filling one 256² window takes, with no server around it.
 *
 *     kernels QUERY SPACING [SIMD_LEVEL]
 */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/simd.h"
#include "terrain/layers.h"

enum { ROUNDS = 9, TILES = 64 };

static double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static double time_round(const struct world *world, double spacing,
                         const struct workspace *workspace) {
    struct window first = window_at(spacing / 2, spacing / 2, spacing, TILE_SIZE, TILE_SIZE);
    double start = cpu_seconds();
    for (int tile = 0; tile < TILES; tile++) {
        struct window window = window_part(&first, tile % 4 * TILE_SIZE, tile / 4 % 4 * TILE_SIZE,
                                           TILE_SIZE, TILE_SIZE);
        if (!layers_fill(world, &(struct field){window, LAYER_BIT(LAYER_ELEVATION)}, workspace))
            abort();
        scratch_reset(workspace->scratch);
    }
    return (cpu_seconds() - start) / TILES;
}

int main(int count, char **words) {
    struct args args = {0};
    struct world world = {0};
    struct scratch scratch;
    struct error error = {.detail = "usage: kernels QUERY SPACING [SIMD_LEVEL]"};
    if (count < 3 || !args_add_query(&args, words[1], &error) ||
        !world_read(&world, &args, &error) || !scratch_init(&scratch)) {
        fprintf(stderr, "%s\n", error.detail);
        return 2;
    }
    simd_use(count > 3 ? (enum simd_level)strtol(words[3], NULL, 10) : simd_widest());
    struct workspace workspace = {&scratch, &(struct memos){memo_store_create(256 * MIB)}};
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++)
        best = fmin(best, time_round(&world, strtod(words[2], NULL), &workspace));
    printf("%.9f\n", best);
    return 0;
}
