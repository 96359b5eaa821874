/* Simplex noise on a grid.
 *
 * The noise is not separable, but its lattice coordinates are: each is a term in x plus a term in
 * y. Those terms are split into cells and offsets in doubles, once per column and once per row, and
 * the work per sample is all in floats.
 */
#include "terrain/fractal/octaves.h"
#include "terrain/fractal/simplex.h"

enum { BLOCK = SIMPLEX_RUN };

/* One octave's terms in y, at one row. */
struct row_terms {
    uint32_t column_key, row_key;
    float u, v;
};

/* One octave's terms in x, over a block of columns. */
static void place_columns(struct simplex_spots *restrict terms, const struct octave *octave,
                          const double *restrict x) {
    for (int i = 0; i < BLOCK; i++) {
        struct place u = lattice_place(octave->ux * x[i]), v = lattice_place(octave->vx * x[i]);
        terms->column_key[i] = u.cell * LATTICE_COLUMN_STEP;
        terms->row_key[i] = v.cell * LATTICE_ROW_STEP;
        terms->u[i] = (float)u.offset;
        terms->v[i] = (float)v.offset;
    }
}

/* lattice_place() adds half a cell to each of the two terms, so one half is taken back here. */
static struct row_terms place_row(const struct octave *octave, double y) {
    struct place u = lattice_place(octave->uy * y + (octave->u0 - 0.5));
    struct place v = lattice_place(octave->vy * y + (octave->v0 - 0.5));
    return (struct row_terms){u.cell * LATTICE_COLUMN_STEP,
                              v.cell * LATTICE_ROW_STEP + octave->seed, (float)u.offset,
                              (float)v.offset};
}

SIMD_INLINE void add_terms(const struct simplex_spots *restrict columns, struct row_terms row,
                           int count, struct simplex_spots *restrict spots) {
    for (int i = 0; i < count; i++) {
        float u = columns->u[i] + row.u, v = columns->v[i] + row.v;
        int32_t u_carry = (int32_t)u, v_carry = (int32_t)v;
        spots->column_key[i] =
            columns->column_key[i] + row.column_key + (uint32_t)u_carry * LATTICE_COLUMN_STEP;
        spots->row_key[i] =
            columns->row_key[i] + row.row_key + (uint32_t)v_carry * LATTICE_ROW_STEP;
        spots->u[i] = u - (float)u_carry;
        spots->v[i] = v - (float)v_carry;
    }
}

static void fill_row(const struct octaves *octaves, const struct simplex_spots *columns,
                     const struct row_terms *row, int width, float *restrict samples) {
    int count = (width + 15) & -16; /* whole vectors */
    float sum[BLOCK] = {0};
    for (int n = 0; n < octaves->count; n++) {
        struct simplex_spots spots;
        float noise[BLOCK];
        add_terms(&columns[n], row[n], count, &spots);
        simplex_noise(&spots, count, noise);
        if (octaves->folded)
            for (int i = 0; i < count; i++)
                noise[i] = fabsf(noise[i]);
        for (int i = 0; i < count; i++)
            sum[i] += octaves->layers[n].amplitude * noise[i];
    }
    for (int i = 0; i < width; i++)
        samples[i] = octaves_elevation(octaves, sum[i]);
}

void SIMD_DEFINE(simplex_grid)(const struct octaves *octaves, const struct window *window,
                               struct scratch *scratch, float *samples) {
    int count = octaves->count;
    struct simplex_spots *columns = SCRATCH_ARRAY(scratch, struct simplex_spots, count);
    struct row_terms *rows = SCRATCH_ARRAY(scratch, struct row_terms, window->height * count);
    for (int j = 0; j < window->height; j++)
        for (int n = 0; n < count; n++)
            rows[j * count + n] = place_row(&octaves->layers[n], window_y(window, j));

    for (int first = 0; first < window->width; first += BLOCK) {
        double x[BLOCK];
        for (int i = 0; i < BLOCK; i++)
            x[i] = window_x(window, first + i);
        for (int n = 0; n < count; n++)
            place_columns(&columns[n], &octaves->layers[n], x);
        for (int j = 0; j < window->height; j++)
            fill_row(octaves, columns, &rows[j * count], MIN(BLOCK, window->width - first),
                     &samples[j * window->width + first]);
    }
}
