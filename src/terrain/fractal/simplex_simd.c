/* Simplex noise on a grid.
 *
 * The noise is not separable, but its lattice coordinates are: each is a term in x plus a term in
 * y. Those terms are split into cells and offsets in doubles, once per column and once per row, and
 * the work per sample is all in floats. That is for the fine octaves: splat.h draws the coarse
 * ones.
 */
#include "terrain/fractal/octaves.h"
#include "terrain/fractal/simplex.h"
#include "terrain/fractal/splat.h"

enum { BLOCK = SPLAT_COLUMNS };
_Static_assert(BLOCK <= (int)SIMPLEX_RUN, "a row of a block is one run");

/* One octave's terms in y, at one row. */
struct row_terms {
    uint32_t column_key, row_key;
    float u, v;
};

/* And its terms in x, over a block of columns. */
struct column_terms {
    uint32_t column_key[BLOCK], row_key[BLOCK];
    float u[BLOCK], v[BLOCK];
};

static void place_columns(struct column_terms *restrict terms, const struct octave *octave,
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

SIMD_INLINE void add_terms(const struct column_terms *restrict columns, struct row_terms row,
                           int count, struct simplex_spots *restrict spots) {
    for (int i = 0; i < count; i++) {
        float u = columns->u[i] + row.u, v = columns->v[i] + row.v;
        int32_t u_carry = (int32_t)u, v_carry = (int32_t)v;
        simplex_place(spots, i,
                      columns->column_key[i] + row.column_key +
                          (uint32_t)u_carry * LATTICE_COLUMN_STEP,
                      columns->row_key[i] + row.row_key + (uint32_t)v_carry * LATTICE_ROW_STEP,
                      u - (float)u_carry, v - (float)v_carry);
    }
}

static void add_fine_octaves(const struct octaves *octaves, const struct column_terms *columns,
                             const struct row_terms *rows, const struct splat_sheet *sheet,
                             struct splat_sums *sums) {
    int count = (sheet->width + 15) & -16; /* whole vectors */
    for (int j = 0; j < sheet->height; j++) {
        for (int n = 0; n < octaves->fine_count; n++) {
            struct simplex_spots spots;
            add_terms(&columns[n], *rows++, count, &spots);
            simplex_add(&spots, count, octaves->layers[n].amplitude, octaves->folded,
                        sums->rows[j]);
        }
    }
}

/* One that is folded is drawn alone first. */
static void add_coarse_octave(const struct octave *octave, bool folded,
                              const struct splat_sheet *sheet, struct splat_sums *restrict sums,
                              struct splat_sums *restrict alone) {
    if (!folded) {
        SIMD_DEFINE(splat_octave)(octave, sheet, sums);
        return;
    }
    splat_clear(sheet, alone);
    SIMD_DEFINE(splat_octave)(octave, sheet, alone);
    for (int j = 0; j < sheet->height; j++)
        for (int i = 0; i < sheet->width; i++)
            sums->rows[j][i] += fabsf(alone->rows[j][i]);
}

/* Fills a block of columns, a sheet at a time. */
static void fill_block(const struct octaves *octaves, const struct window *block,
                       const struct row_terms *rows, struct scratch *scratch, float *samples,
                       size_t stride) {
    struct column_terms *columns = SCRATCH_ARRAY(scratch, struct column_terms, octaves->fine_count);
    struct splat_sums *sums = SCRATCH_ARRAY(scratch, struct splat_sums, 2);
    struct splat_sheet sheet = {.spacing = block->spacing, .width = block->width};
    for (int i = 0; i < BLOCK; i++)
        sheet.x[i] = window_x(block, i);
    for (int n = 0; n < octaves->fine_count; n++)
        place_columns(&columns[n], &octaves->layers[n], sheet.x);
    for (int first = 0; first < block->height; first += SPLAT_ROWS) {
        sheet.height = MIN(SPLAT_ROWS, block->height - first);
        for (int j = 0; j < sheet.height; j++)
            sheet.y[j] = window_y(block, first + j);
        splat_clear(&sheet, sums);
        add_fine_octaves(octaves, columns, &rows[first * octaves->fine_count], &sheet, sums);
        for (int n = octaves->fine_count; n < octaves->count; n++)
            add_coarse_octave(&octaves->layers[n], octaves->folded, &sheet, &sums[0], &sums[1]);
        for (int j = 0; j < sheet.height; j++, samples += stride)
            for (int i = 0; i < block->width; i++)
                samples[i] = octaves_elevation(octaves, sums->rows[j][i]);
    }
}

void SIMD_DEFINE(simplex_grid)(const struct octaves *octaves, const struct window *window,
                               struct scratch *scratch, float *samples) {
    int count = octaves->fine_count;
    struct row_terms *rows = SCRATCH_ARRAY(scratch, struct row_terms, window->height * count);
    for (int j = 0; j < window->height; j++)
        for (int n = 0; n < count; n++)
            rows[j * count + n] = place_row(&octaves->layers[n], window_y(window, j));

    size_t mark = scratch->used;
    for (int column = 0; column < window->width; column += BLOCK) {
        struct window block =
            window_part(window, column, 0, MIN(BLOCK, window->width - column), window->height);
        fill_block(octaves, &block, rows, scratch, samples + column, (size_t)window->width);
        scratch_rewind(scratch, mark);
    }
}
