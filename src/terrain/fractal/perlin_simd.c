/* Perlin noise on a grid, which is separable.
 *
 * Along a lattice row, the x-blend of its gradients depends on the column alone. It is worked out
 * once, as a level and a north-south tilt for each column. Every sample between two lattice rows is
 * then four products of those with weights that depend on the sample's row alone.
 *
 * The window goes in blocks of columns narrow enough that all octaves stay in the first-level
 * cache, and a block's row is summed over the octaves in registers.
 */
#include "terrain/fractal/lattice.h"
#include "terrain/fractal/octaves.h"

enum { BLOCK = 64 };

/* One octave over one block. Lattice row n is kept in slot n % 2. */
struct band {
    float level[2][BLOCK], tilt[2][BLOCK];
    float offset[BLOCK], blend[BLOCK];
    uint32_t column_key[BLOCK];
};

/* One octave at one sample row: its weights for the two slots. */
struct row_weights {
    float level[2], tilt[2];
    uint32_t cell;
};

SIMD_INLINE struct row_weights weigh_row(const struct octave *octave, double y) {
    struct place place = lattice_place(octave->vy * y + octave->v0);
    float offset = (float)place.offset;
    float south = LATTICE_BLEND(offset) * octave->amplitude, north = octave->amplitude - south;
    float north_tilt = north * offset, south_tilt = south * (offset - 1);
    return place.cell % 2 == 0
               ? (struct row_weights){{north, south}, {north_tilt, south_tilt}, place.cell}
               : (struct row_weights){{south, north}, {south_tilt, north_tilt}, place.cell};
}

static void place_columns(struct band *restrict band, const struct octave *octave,
                          const double *restrict x) {
    for (int i = 0; i < BLOCK; i++) {
        struct place place = lattice_place(octave->ux * x[i] + octave->u0);
        float offset = (float)place.offset;
        band->column_key[i] = place.cell * LATTICE_COLUMN_STEP;
        band->offset[i] = offset;
        band->blend[i] = LATTICE_BLEND(offset);
    }
}

static void expand_row(struct band *band, uint32_t seed, uint32_t cell) {
    uint32_t row_key = cell * LATTICE_ROW_STEP + seed;
    uint32_t slot = cell % 2;
    for (int i = 0; i < BLOCK; i++) {
        struct gradient west = lattice_gradient(random_point(band->column_key[i], row_key));
        struct gradient east =
            lattice_gradient(random_point(band->column_key[i] + LATTICE_COLUMN_STEP, row_key));
        float from_west = west.x * band->offset[i], from_east = east.x * (band->offset[i] - 1);
        band->level[slot][i] = from_west + band->blend[i] * (from_east - from_west);
        band->tilt[slot][i] = west.y + band->blend[i] * (east.y - west.y);
    }
}

/* Makes each band hold the lattice rows on both sides of a sample row. `before` is NULL at first.
 */
static void advance(const struct octaves *octaves, struct band *bands,
                    const struct row_weights *row, const struct row_weights *before) {
    for (int n = 0; n < octaves->count; n++) {
        uint32_t moved = before ? row[n].cell - before[n].cell : 2;
        if (moved > 1)
            expand_row(&bands[n], octaves->layers[n].seed, row[n].cell);
        if (moved > 0)
            expand_row(&bands[n], octaves->layers[n].seed, row[n].cell + 1);
    }
}

SIMD_INLINE void sum_row(const struct octaves *octaves, const struct band *restrict bands,
                         const struct row_weights *restrict row, bool folded,
                         float *restrict elevations) {
    float sum[BLOCK] = {0};
    for (int n = 0; n < octaves->count; n++) {
        const struct band *band = &bands[n];
        for (int i = 0; i < BLOCK; i++) {
            float noise =
                (band->level[0][i] * row[n].level[0] + band->tilt[0][i] * row[n].tilt[0]) +
                (band->level[1][i] * row[n].level[1] + band->tilt[1][i] * row[n].tilt[1]);
            sum[i] += folded ? fabsf(noise) : noise;
        }
    }
    for (int i = 0; i < BLOCK; i++)
        elevations[i] = octaves_elevation(octaves, sum[i]);
}

static void fill_block(const struct octaves *octaves, const struct window *block,
                       const struct row_weights *rows, struct band *bands, float *samples,
                       size_t stride) {
    double x[BLOCK];
    for (int i = 0; i < BLOCK; i++)
        x[i] = window_x(block, i);
    for (int n = 0; n < octaves->count; n++)
        place_columns(&bands[n], &octaves->layers[n], x);

    for (int j = 0; j < block->height; j++, rows += octaves->count, samples += stride) {
        float partial[BLOCK];
        float *elevations = block->width == BLOCK ? samples : partial;
        advance(octaves, bands, rows, j > 0 ? rows - octaves->count : NULL);
        if (octaves->folded)
            sum_row(octaves, bands, rows, true, elevations);
        else
            sum_row(octaves, bands, rows, false, elevations);
        if (elevations == partial)
            memcpy(samples, partial, sizeof(float) * (size_t)block->width);
    }
}

void SIMD_DEFINE(perlin_grid)(const struct octaves *octaves, const struct window *window,
                              struct scratch *scratch, float *samples) {
    struct band *bands = SCRATCH_ARRAY(scratch, struct band, octaves->count);
    struct row_weights *rows =
        SCRATCH_ARRAY(scratch, struct row_weights, window->height * octaves->count);
    for (int j = 0; j < window->height; j++)
        for (int n = 0; n < octaves->count; n++)
            rows[j * octaves->count + n] = weigh_row(&octaves->layers[n], window_y(window, j));

    for (int column = 0; column < window->width; column += BLOCK) {
        struct window block =
            window_part(window, column, 0, MIN(BLOCK, window->width - column), window->height);
        fill_block(octaves, &block, rows, bands, samples + column, (size_t)window->width);
    }
}
