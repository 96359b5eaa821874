/* Gradient noise at positions that other noise has moved, so that nothing about it is separable.
 *
 * Positions stay in doubles until they are split into a cell and an offset: a warp rounded to a
 * float would move the finest octaves by many cells.
 */
#include "terrain/fractal/octaves.h"
#include "terrain/fractal/simplex.h"

enum { RUN = 64 };

/* Part of a row of samples. */
struct run {
    double x[RUN], y[RUN];
};

/* A sample in one octave's lattice: the keys of its cell's north-west corner, and its offsets. */
struct spot {
    uint32_t column_key, row_key;
    double u, v;
};

SIMD_INLINE struct spot locate(const struct octave *octave, double x, double y) {
    struct place u = lattice_place(octave->ux * x + octave->uy * y + octave->u0);
    struct place v = lattice_place(octave->vx * x + octave->vy * y + octave->v0);
    return (struct spot){u.cell * LATTICE_COLUMN_STEP, v.cell * LATTICE_ROW_STEP + octave->seed,
                         u.offset, v.offset};
}

SIMD_INLINE double corner(struct spot spot, uint32_t east, uint32_t south) {
    struct gradient gradient = lattice_gradient(random_point(
        spot.column_key + east * LATTICE_COLUMN_STEP, spot.row_key + south * LATTICE_ROW_STEP));
    return gradient.x * (spot.u - east) + gradient.y * (spot.v - south);
}

static void perlin_run(struct octave octave, const struct run *restrict run,
                       double *restrict noise) {
    for (int i = 0; i < RUN; i++) {
        struct spot spot = locate(&octave, run->x[i], run->y[i]);
        double across = LATTICE_BLEND(spot.u), down = LATTICE_BLEND(spot.v);
        double north = corner(spot, 0, 0) * (1 - across) + corner(spot, 1, 0) * across;
        double south = corner(spot, 0, 1) * (1 - across) + corner(spot, 1, 1) * across;
        noise[i] = north + (south - north) * down;
    }
}

static void simplex_run(struct octave octave, const struct run *restrict run,
                        double *restrict noise) {
    struct simplex_spots spots;
    for (int i = 0; i < RUN; i++) {
        struct spot spot = locate(&octave, run->x[i], run->y[i]);
        spots.column_key[i] = spot.column_key;
        spots.row_key[i] = spot.row_key;
        spots.u[i] = (float)spot.u;
        spots.v[i] = (float)spot.v;
    }
    float narrow[RUN];
    simplex_noise(&spots, RUN, narrow);
    for (int i = 0; i < RUN; i++)
        noise[i] = narrow[i];
}

/* Adds `count` octaves to `sum`. */
static void add_octaves(const struct octave *layers, int count, enum basis basis, bool folded,
                        const struct run *run, double *restrict sum) {
    for (int n = 0; n < count; n++) {
        double noise[RUN];
        (basis == BASIS_SIMPLEX ? simplex_run : perlin_run)(layers[n], run, noise);
        if (folded)
            for (int i = 0; i < RUN; i++)
                noise[i] = fabs(noise[i]);
        for (int i = 0; i < RUN; i++)
            sum[i] += layers[n].amplitude * noise[i];
    }
}

static void fill_run(const struct octaves *octaves, const struct window *part,
                     float *restrict samples) {
    struct run plain;
    for (int i = 0; i < RUN; i++) {
        plain.x[i] = window_x(part, i);
        plain.y[i] = window_y(part, 0);
    }
    struct run moved = plain;
    add_octaves(octaves->warp_x, WARP_OCTAVES, BASIS_PERLIN, false, &plain, moved.x);
    add_octaves(octaves->warp_y, WARP_OCTAVES, BASIS_PERLIN, false, &plain, moved.y);

    double sum[RUN] = {0};
    add_octaves(octaves->layers, octaves->count, octaves->basis, octaves->folded, &moved, sum);
    for (int i = 0; i < part->width; i++)
        samples[i] = octaves_elevation(octaves, (float)sum[i]);
}

void SIMD_DEFINE(warped_grid)(const struct octaves *octaves, const struct window *window,
                              float *samples) {
    for (int row = 0; row < window->height; row++, samples += window->width) {
        for (int column = 0; column < window->width; column += RUN) {
            struct window part =
                window_part(window, column, row, MIN(RUN, window->width - column), 1);
            fill_run(octaves, &part, samples + column);
        }
    }
}
