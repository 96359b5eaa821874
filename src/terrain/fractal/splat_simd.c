#include "terrain/fractal/splat.h"

#include "terrain/fractal/simplex.h"

enum { LANES = 16 };

/* Samples of reach from which it pays to leave out the corners of the box around a disc. */
enum { TRIMMED_REACH = 40 };

/* A little more than a point reaches: in cells, and in steps along a skewed axis. */
#define REACH 0.7072
#define SKEWED_REACH 1.01

/* Where an octave's lattice lies on the ground. */
struct lattice {
    double frequency;  /* cells to a metre */
    double x[2], y[2]; /* metres for a step in u, and for one in v */
    float turn[2][2];  /* from a point's gradient to one along the ground's x and y */
};

struct point {
    double x, y;
    struct gradient gradient;
};

static struct lattice lattice_of(const struct octave *octave) {
    double area = octave->ux * octave->vy - octave->uy * octave->vx;
    double along = octave->ux - (octave->ux + octave->vx) * SIMPLEX_UNSKEW;
    double across = octave->vx - (octave->ux + octave->vx) * SIMPLEX_UNSKEW;
    double frequency = sqrt(along * along + across * across);
    double gain = octave->amplitude / frequency;
    return (struct lattice){frequency,
                            {octave->vy / area, -octave->uy / area},
                            {-octave->vx / area, octave->ux / area},
                            {{(float)(gain * along), (float)(gain * across)},
                             {(float)(-gain * across), (float)(gain * along)}}};
}

struct stretch {
    int first, end;
};

/* Those of `count` samples that may be within `reach` of `middle`. */
SIMD_INLINE struct stretch stretch_around(double middle, double reach, int count) {
    return (struct stretch){(int)CLAMP(middle - reach, 0, count),
                            (int)CLAMP(middle + reach + 1.5, 0, count)};
}

/* For some columns or rows: the square of their cells from a point, and its gradient's rise. */
struct terms {
    float squares[MAX(SPLAT_COLUMNS, SPLAT_ROWS)], rises[MAX(SPLAT_COLUMNS, SPLAT_ROWS)];
};

SIMD_INLINE void find_terms(const double *restrict metres, struct stretch stretch, double from,
                            double frequency, float gradient, struct terms *restrict terms) {
    for (int first = stretch.first & -LANES; first < stretch.end; first += LANES) {
        for (int i = first; i < first + LANES; i++) {
            float cells = (float)((metres[i] - from) * frequency);
            terms->squares[i] = cells * cells;
            terms->rises[i] = cells * gradient;
        }
    }
}

/* As simplex_corner(), for one vector of columns. */
SIMD_INLINE void add_strip(const struct terms *restrict across, int first,
                           const struct terms *restrict down, struct stretch rows,
                           struct splat_sums *restrict sums) {
    float rooms[LANES], rises[LANES];
    for (int i = 0; i < LANES; i++) {
        rooms[i] = 0.5F - across->squares[first + i];
        rises[i] = across->rises[first + i];
    }
    for (int top = rows.first & -SPLAT_ROWS_AT_ONCE; top < rows.end; top += SPLAT_ROWS_AT_ONCE) {
#pragma GCC unroll 4
        for (int j = top; j < top + SPLAT_ROWS_AT_ONCE; j++) {
#pragma GCC unroll 1
            for (int i = 0; i < LANES; i++) {
                float room = MAX(rooms[i] - down->squares[j], 0.0F);
                room *= room;
                sums->rows[j][first + i] += room * room * (rises[i] + down->rises[j]);
            }
        }
    }
}

static void add_point(const struct lattice *lattice, struct point point,
                      const struct splat_sheet *sheet, struct splat_sums *restrict sums) {
    double per_sample = 1 / sheet->spacing, reach = REACH / lattice->frequency * per_sample;
    double column = (point.x - sheet->x[0]) * per_sample;
    double row = (point.y - sheet->y[0]) * per_sample;
    struct stretch columns = stretch_around(column, reach, sheet->width);
    struct stretch rows = stretch_around(row, reach, sheet->height);
    struct terms across, down;
    find_terms(sheet->x, columns, point.x, lattice->frequency, point.gradient.x, &across);
    find_terms(sheet->y, rows, point.y, lattice->frequency, point.gradient.y, &down);
    for (int first = columns.first & -LANES; first < columns.end; first += LANES) {
        double aside = MAX(fabs(first + LANES / 2.0 - column) - (LANES + 1) / 2.0, 0);
        struct stretch chord =
            reach < TRIMMED_REACH
                ? rows
                : stretch_around(row, sqrt(MAX(reach * reach - aside * aside, 0)), sheet->height);
        add_strip(&across, first, &down, chord, sums);
    }
}

/* The lattice lines along one axis whose points may reach the sheet. */
struct lines {
    int64_t first, last;
};

static struct lines lines_near(const struct splat_sheet *sheet, double per_x, double per_y,
                               double start) {
    double width = sheet->x[sheet->width - 1] - sheet->x[0],
           height = sheet->y[sheet->height - 1] - sheet->y[0];
    double middle = per_x * (sheet->x[0] + width / 2) + per_y * (sheet->y[0] + height / 2) + start;
    double reach = (fabs(per_x) * width + fabs(per_y) * height) / 2 + SKEWED_REACH;
    return (struct lines){(int64_t)ceil(middle - reach), (int64_t)floor(middle + reach)};
}

/* Points go in the lattice's own order, and one that does not reach a sample adds exactly 0. */
void SIMD_DEFINE(splat_octave)(const struct octave *octave, const struct splat_sheet *sheet,
                               struct splat_sums *sums) {
    const struct lattice lattice = lattice_of(octave);
    double u0 = octave->u0 + 0.5, v0 = octave->v0 + 0.5; /* as lattice_place() moves it */
    struct lines us = lines_near(sheet, octave->ux, octave->uy, u0),
                 vs = lines_near(sheet, octave->vx, octave->vy, v0);
    double reach = REACH / lattice.frequency + sheet->spacing / 2;
    for (int64_t j = vs.first; j <= vs.last; j++) {
        for (int64_t i = us.first; i <= us.last; i++) {
            double u = (double)i - u0, v = (double)j - v0;
            double x = lattice.x[0] * u + lattice.x[1] * v, y = lattice.y[0] * u + lattice.y[1] * v;
            double east = x - CLAMP(x, sheet->x[0], sheet->x[sheet->width - 1]);
            double south = y - CLAMP(y, sheet->y[0], sheet->y[sheet->height - 1]);
            if (east * east + south * south > reach * reach)
                continue;
            struct gradient own = lattice_gradient(random_point(
                (uint32_t)i * LATTICE_COLUMN_STEP, (uint32_t)j * LATTICE_ROW_STEP + octave->seed));
            struct gradient turned = {lattice.turn[0][0] * own.x + lattice.turn[0][1] * own.y,
                                      lattice.turn[1][0] * own.x + lattice.turn[1][1] * own.y};
            add_point(&lattice, (struct point){x, y, turned}, sheet, sums);
        }
    }
}
