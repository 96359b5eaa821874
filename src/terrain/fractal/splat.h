/* The coarse octaves of simplex noise on a grid, drawn a lattice point at a time.
 *
 * What one point adds is a function of a term in x and a term in y, and is 0 outside a disc. Where
 * a disc covers many samples, that is far less work than finding each sample's triangle. Stateless.
 */
#pragma once

#include <string.h>

#include "terrain/fractal/octaves.h"

enum { SPLAT_COLUMNS = 128, SPLAT_ROWS = 128 };

/* Rows go so many at a time, so the sums are written up to a multiple of this. */
enum { SPLAT_ROWS_AT_ONCE = 4 };

/* Where some of a window's samples are, in metres. */
struct splat_sheet {
    double x[SPLAT_COLUMNS], y[SPLAT_ROWS];
    double spacing;
    int width, height; /* of the part that matters */
};

struct splat_sums {
    float rows[SPLAT_ROWS][SPLAT_COLUMNS];
};

static inline void splat_clear(const struct splat_sheet *sheet, struct splat_sums *sums) {
    int rows = (sheet->height + SPLAT_ROWS_AT_ONCE - 1) & -SPLAT_ROWS_AT_ONCE;
    memset(sums, 0, sizeof sums->rows[0] * (size_t)rows);
}

/* Adds an octave, times its amplitude. The bits are the same in any window. */
typedef void splat_octave_kernel(const struct octave *octave, const struct splat_sheet *sheet,
                                 struct splat_sums *sums);
SIMD_DECLARE(splat_octave);
