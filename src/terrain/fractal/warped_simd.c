/* Gradient noise at positions that other noise has moved, so that only the moves are separable.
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

/* Where a run's samples are along one axis of a lattice: their cells' keys, and their offsets. */
struct axis {
    uint32_t key[RUN];
    float offset[RUN];
};

SIMD_INLINE void place_along(struct axis *restrict axis, const double *restrict metres,
                             double frequency, double start, uint32_t step) {
    for (int i = 0; i < RUN; i++) {
        struct place place = lattice_place(frequency * metres[i] + start);
        axis->key[i] = place.cell * step;
        axis->offset[i] = (float)place.offset;
    }
}

/* The bits of a corner of a cell, from 0 for the north-west to 3 for the south-east. */
SIMD_INLINE uint32_t corner_bits(uint32_t column, uint32_t row, uint32_t corner) {
    return random_point(column + corner % 2 * LATTICE_COLUMN_STEP,
                        row + corner / 2 * LATTICE_ROW_STEP);
}

/* From what each corner's gradient gives at a sample. */
SIMD_INLINE float perlin_noise(float corners[4][RUN], const struct axis *u, const struct axis *v,
                               int i) {
    float across = LATTICE_BLEND(u->offset[i]);
    return mix(mix(corners[0][i], corners[1][i], across), mix(corners[2][i], corners[3][i], across),
               LATTICE_BLEND(v->offset[i]));
}

static void add_perlin(const struct octave *octave, const struct run *restrict run, bool folded,
                       float *restrict sums) {
    struct axis u, v;
    float corners[4][RUN], amplitude = octave->amplitude;
    place_along(&u, run->x, octave->ux, octave->u0, LATTICE_COLUMN_STEP);
    place_along(&v, run->y, octave->vy, octave->v0, LATTICE_ROW_STEP);
#pragma GCC unroll 4
    for (uint32_t n = 0; n < 4; n++) {
        for (int i = 0; i < RUN; i++) {
            struct gradient gradient =
                lattice_gradient(corner_bits(u.key[i], v.key[i] + octave->seed, n));
            corners[n][i] = gradient.x * (u.offset[i] - (float)(n & 1)) +
                            gradient.y * (v.offset[i] - (float)(n >> 1));
        }
    }
    if (folded)
        for (int i = 0; i < RUN; i++)
            sums[i] += amplitude * fabsf(perlin_noise(corners, &u, &v, i));
    else
        for (int i = 0; i < RUN; i++)
            sums[i] += amplitude * perlin_noise(corners, &u, &v, i);
}

static void add_simplex(const struct octave *octave, const struct run *restrict run, bool folded,
                        float *restrict sums) {
    struct simplex_spots spots;
    for (int i = 0; i < RUN; i++) {
        double x = run->x[i], y = run->y[i];
        struct place u = lattice_place(octave->ux * x + octave->uy * y + octave->u0);
        struct place v = lattice_place(octave->vx * x + octave->vy * y + octave->v0);
        simplex_place(&spots, i, u.cell * LATTICE_COLUMN_STEP,
                      v.cell * LATTICE_ROW_STEP + octave->seed, (float)u.offset, (float)v.offset);
    }
    simplex_add(&spots, RUN, octave->amplitude, folded, sums);
}

static void sum_octaves(const struct octaves *octaves, const struct run *run, int count,
                        float *restrict samples) {
    float sums[RUN] = {0};
    for (int n = 0; n < octaves->count; n++)
        (octaves->basis == BASIS_SIMPLEX ? add_simplex : add_perlin)(&octaves->layers[n], run,
                                                                     octaves->folded, sums);
    for (int i = 0; i < count; i++)
        samples[i] = octaves_elevation(octaves, sums[i]);
}

/* One octave of the warp, which does lie on a grid: what holds down some columns for as long as
 * their rows stay in one row of the lattice. It is perlin_simd.c's method, in doubles. */
struct band {
    double level[2][RUN], tilt[2][RUN]; /* along the lattice rows to the north and the south */
};

/* The same octave at one row of samples. */
struct row_weights {
    double level[2], tilt[2];
    uint32_t cell;
};

/* The warp along x or along y. */
struct warp {
    const struct octave *octaves;
    struct band *bands;
    struct row_weights *rows; /* each row's, for each octave */
};

static struct row_weights weigh_row(const struct octave *octave, double y) {
    struct place v = lattice_place(octave->vy * y + octave->v0);
    double south = LATTICE_BLEND(v.offset) * octave->amplitude, north = octave->amplitude - south;
    return (struct row_weights){{north, south}, {north * v.offset, south * (v.offset - 1)}, v.cell};
}

static struct warp warp_over(const struct octave *octaves, const struct window *window,
                             struct scratch *scratch) {
    struct warp warp = {octaves, SCRATCH_ARRAY(scratch, struct band, WARP_OCTAVES),
                        SCRATCH_ARRAY(scratch, struct row_weights, WARP_OCTAVES * window->height)};
    for (int j = 0; j < window->height; j++)
        for (int n = 0; n < WARP_OCTAVES; n++)
            warp.rows[j * WARP_OCTAVES + n] = weigh_row(&octaves[n], window_y(window, j));
    return warp;
}

static void fill_band(struct band *restrict band, const struct octave *octave,
                      const double *restrict x, uint32_t cell) {
    uint32_t row = octave->seed + cell * LATTICE_ROW_STEP;
    for (uint32_t side = 0; side < 2; side++) {
        for (int i = 0; i < RUN; i++) {
            struct place u = lattice_place(octave->ux * x[i] + octave->u0);
            uint32_t column = u.cell * LATTICE_COLUMN_STEP;
            struct gradient west = lattice_gradient(corner_bits(column, row, 2 * side));
            struct gradient east = lattice_gradient(corner_bits(column, row, 2 * side + 1));
            double across = LATTICE_BLEND(u.offset);
            band->level[side][i] =
                west.x * u.offset * (1 - across) + east.x * (u.offset - 1) * across;
            band->tilt[side][i] = west.y * (1 - across) + east.y * across;
        }
    }
}

/* Adds the warp to one row's places. Rows must come in order, from 0. */
static void add_warp(const struct warp *warp, const double *x, int j, double *restrict places) {
    const struct row_weights *restrict row = &warp->rows[j * WARP_OCTAVES];
    for (int n = 0; n < WARP_OCTAVES; n++)
        if (j == 0 || row[n].cell != row[n - WARP_OCTAVES].cell)
            fill_band(&warp->bands[n], &warp->octaves[n], x, row[n].cell);
    const struct band *restrict bands = warp->bands;
    for (int i = 0; i < RUN; i++) {
        double moved = places[i];
        for (int n = 0; n < WARP_OCTAVES; n++)
            moved +=
                (bands[n].level[0][i] * row[n].level[0] + bands[n].tilt[0][i] * row[n].tilt[0]) +
                (bands[n].level[1][i] * row[n].level[1] + bands[n].tilt[1][i] * row[n].tilt[1]);
        places[i] = moved;
    }
}

static void fill_block(const struct octaves *octaves, const struct window *block,
                       const struct warp warps[2], float *samples, size_t stride) {
    double x[RUN];
    for (int i = 0; i < RUN; i++)
        x[i] = window_x(block, i);
    for (int j = 0; j < block->height; j++, samples += stride) {
        double y = window_y(block, j);
        struct run run;
        for (int i = 0; i < RUN; i++) {
            run.x[i] = x[i];
            run.y[i] = y;
        }
        add_warp(&warps[0], x, j, run.x);
        add_warp(&warps[1], x, j, run.y);
        sum_octaves(octaves, &run, block->width, samples);
    }
}

void SIMD_DEFINE(warped_grid)(const struct octaves *octaves, const struct window *window,
                              struct scratch *scratch, float *samples) {
    const struct warp warps[] = {warp_over(octaves->warp_x, window, scratch),
                                 warp_over(octaves->warp_y, window, scratch)};
    for (int column = 0; column < window->width; column += RUN) {
        struct window block =
            window_part(window, column, 0, MIN(RUN, window->width - column), window->height);
        fill_block(octaves, &block, warps, samples + column, (size_t)window->width);
    }
}
