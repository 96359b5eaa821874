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
    double offset[RUN], blend[RUN];
};

/* The gradients around each sample: north-west, north-east, south-west and south-east. */
struct corners {
    float x[4][RUN], y[4][RUN];
};

SIMD_INLINE void place_along(struct axis *restrict axis, const double *restrict metres,
                             double frequency, double start, uint32_t step) {
    for (int i = 0; i < RUN; i++) {
        struct place place = lattice_place(frequency * metres[i] + start);
        axis->key[i] = place.cell * step;
        axis->offset[i] = place.offset;
    }
    for (int i = 0; i < RUN; i++)
        axis->blend[i] = LATTICE_BLEND(axis->offset[i]);
}

SIMD_INLINE void find_corners(const uint32_t *restrict columns, const uint32_t *restrict rows,
                              uint32_t seed, struct corners *restrict corners) {
#pragma GCC unroll 4
    for (uint32_t n = 0; n < 4; n++) {
        for (int i = 0; i < RUN; i++) {
            struct gradient gradient =
                lattice_gradient(random_point(columns[i] + n % 2 * LATTICE_COLUMN_STEP,
                                              rows[i] + seed + n / 2 * LATTICE_ROW_STEP));
            corners->x[n][i] = gradient.x;
            corners->y[n][i] = gradient.y;
        }
    }
}

/* Perlin noise, from what each corner's gradient gives at a sample. */
SIMD_INLINE double blend(const double at[4], double across, double down) {
    double north = at[0] * (1 - across) + at[1] * across;
    double south = at[2] * (1 - across) + at[3] * across;
    return north + (south - north) * down;
}

static void perlin_run(const struct octave *octave, const struct run *restrict run,
                       double *restrict noise) {
    struct axis u, v;
    struct corners corners;
    place_along(&u, run->x, octave->ux, octave->u0, LATTICE_COLUMN_STEP);
    place_along(&v, run->y, octave->vy, octave->v0, LATTICE_ROW_STEP);
    find_corners(u.key, v.key, octave->seed, &corners);
    for (int i = 0; i < RUN; i++) {
        double at[4];
        for (int n = 0; n < 4; n++)
            at[n] = corners.x[n][i] * (u.offset[i] - (n & 1)) +
                    corners.y[n][i] * (v.offset[i] - (n >> 1));
        noise[i] = blend(at, u.blend[i], v.blend[i]);
    }
}

static void simplex_run(const struct octave *octave, const struct run *restrict run,
                        double *restrict noise) {
    struct simplex_spots spots;
    for (int i = 0; i < RUN; i++) {
        double x = run->x[i], y = run->y[i];
        struct place u = lattice_place(octave->ux * x + octave->uy * y + octave->u0);
        struct place v = lattice_place(octave->vx * x + octave->vy * y + octave->v0);
        spots.column_key[i] = u.cell * LATTICE_COLUMN_STEP;
        spots.row_key[i] = v.cell * LATTICE_ROW_STEP + octave->seed;
        spots.u[i] = (float)u.offset;
        spots.v[i] = (float)v.offset;
    }
    float narrow[RUN];
    simplex_noise(&spots, RUN, narrow);
    for (int i = 0; i < RUN; i++)
        noise[i] = narrow[i];
}

static void sum_octaves(const struct octaves *octaves, const struct run *run, int count,
                        float *restrict samples) {
    double sum[RUN] = {0};
    for (int n = 0; n < octaves->count; n++) {
        double noise[RUN];
        (octaves->basis == BASIS_SIMPLEX ? simplex_run : perlin_run)(&octaves->layers[n], run,
                                                                     noise);
        if (octaves->folded)
            for (int i = 0; i < RUN; i++)
                noise[i] = fabs(noise[i]);
        for (int i = 0; i < RUN; i++)
            sum[i] += octaves->layers[n].amplitude * noise[i];
    }
    for (int i = 0; i < count; i++)
        samples[i] = octaves_elevation(octaves, (float)sum[i]);
}

/* One octave of the warp, which does lie on a grid: what holds down some columns for as long as
 * their rows stay in one row of the lattice. */
struct band {
    const struct octave *octave;
    struct axis u;
    double level[4][RUN], tilt[4][RUN];
    uint32_t cell;
    bool is_filled;
};

static void start_band(struct band *band, const struct octave *octave, const double *x) {
    band->octave = octave;
    band->is_filled = false;
    place_along(&band->u, x, octave->ux, octave->u0, LATTICE_COLUMN_STEP);
}

static void fill_band(struct band *band, uint32_t cell) {
    static const uint32_t first_row[RUN];
    struct corners corners;
    find_corners(band->u.key, first_row, band->octave->seed + cell * LATTICE_ROW_STEP, &corners);
    for (int n = 0; n < 4; n++) {
        for (int i = 0; i < RUN; i++) {
            band->level[n][i] = corners.x[n][i] * (band->u.offset[i] - (n & 1));
            band->tilt[n][i] = corners.y[n][i];
        }
    }
    band->cell = cell;
    band->is_filled = true;
}

static void add_band(struct band *restrict band, double y, double *restrict moved) {
    struct place v = lattice_place(band->octave->vy * y + band->octave->v0);
    if (!band->is_filled || v.cell != band->cell)
        fill_band(band, v.cell);
    double down = LATTICE_BLEND(v.offset), metres = band->octave->amplitude;
    for (int i = 0; i < RUN; i++) {
        double at[4];
        for (int n = 0; n < 4; n++)
            at[n] = band->level[n][i] + band->tilt[n][i] * (v.offset - (n >> 1));
        moved[i] += metres * blend(at, band->u.blend[i], down);
    }
}

static void fill_block(const struct octaves *octaves, const struct window *block,
                       struct band *bands, float *samples, size_t stride) {
    double x[RUN];
    for (int i = 0; i < RUN; i++)
        x[i] = window_x(block, i);
    for (int n = 0; n < WARP_OCTAVES; n++) {
        start_band(&bands[n], &octaves->warp_x[n], x);
        start_band(&bands[WARP_OCTAVES + n], &octaves->warp_y[n], x);
    }
    for (int j = 0; j < block->height; j++, samples += stride) {
        double y = window_y(block, j);
        struct run run;
        for (int i = 0; i < RUN; i++) {
            run.x[i] = x[i];
            run.y[i] = y;
        }
        for (int n = 0; n < 2 * WARP_OCTAVES; n++)
            add_band(&bands[n], y, n < WARP_OCTAVES ? run.x : run.y);
        sum_octaves(octaves, &run, block->width, samples);
    }
}

void SIMD_DEFINE(warped_grid)(const struct octaves *octaves, const struct window *window,
                              struct scratch *scratch, float *samples) {
    struct band *bands = SCRATCH_ARRAY(scratch, struct band, 2 * WARP_OCTAVES);
    for (int column = 0; column < window->width; column += RUN) {
        struct window block =
            window_part(window, column, 0, MIN(RUN, window->width - column), window->height);
        fill_block(octaves, &block, bands, samples + column, (size_t)window->width);
    }
}
