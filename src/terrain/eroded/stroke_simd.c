#include "terrain/eroded/stroke.h"

#include <math.h>

#include "base/util.h"

/* Most strokes are no wider than this, so each of their rows is one vector. */
enum { RUN = 16 };

/* The samples that a stroke can reach, with both ends included. */
struct box {
    int west, north, east, south;
};

struct piece {
    struct spot start;
    float dx, dy, per_length, radius;
};

static struct box box_of(const struct stroke *stroke, const struct distances *distances) {
    struct spot least = stroke->spots[0], most = least;
    double reach = 0;
    for (int n = 0; n < STROKE_PIECES; n++) {
        struct spot spot = stroke->spots[n + 1];
        least = (struct spot){MIN(least.x, spot.x), MIN(least.y, spot.y)};
        most = (struct spot){MAX(most.x, spot.x), MAX(most.y, spot.y)};
        reach = MAX(reach, stroke->radii[n] + distances->reach);
    }
    return (struct box){(int)MAX(ceil(least.x - reach), 0), (int)MAX(ceil(least.y - reach), 0),
                        (int)MIN(floor(most.x + reach), distances->width - 1),
                        (int)MIN(floor(most.y + reach), distances->height - 1)};
}

static struct piece piece_of(const struct stroke *stroke, int n) {
    struct spot start = stroke->spots[n], end = stroke->spots[n + 1];
    float dx = (float)(end.x - start.x), dy = (float)(end.y - start.y);
    return (struct piece){start, dx, dy, 1 / (dx * dx + dy * dy + 1e-9F), stroke->radii[n]};
}

SIMD_INLINE void draw_run(const struct piece *restrict pieces, int column, int row, int count,
                          float reach, float *restrict held) {
    float nearest[RUN];
    for (int i = 0; i < RUN; i++)
        nearest[i] = reach;
    for (const struct piece *piece = pieces; piece < pieces + STROKE_PIECES; piece++) {
        float west = (float)(column - piece->start.x), y = (float)(row - piece->start.y);
#pragma GCC unroll 1
        for (int i = 0; i < RUN; i++) {
            float x = west + (float)i, along = (x * piece->dx + y * piece->dy) * piece->per_length;
            along = CLAMP(along, 0.0F, 1.0F);
            float east = x - along * piece->dx, south = y - along * piece->dy;
            nearest[i] = MIN(nearest[i], sqrtf(east * east + south * south) - piece->radius);
        }
    }
#pragma GCC unroll 1
    for (int i = 0; i < count; i++)
        held[i] = MIN(held[i], nearest[i]);
}

void SIMD_DEFINE(stroke_draw)(const struct stroke *stroke, const struct distances *distances) {
    struct box box = box_of(stroke, distances);
    struct piece pieces[STROKE_PIECES];
    for (int n = 0; n < STROKE_PIECES; n++)
        pieces[n] = piece_of(stroke, n);
    for (int row = box.north; row <= box.south; row++) {
        float *held = distances->samples + row * distances->width;
        for (int column = box.west; column <= box.east; column += RUN) {
            if (column + RUN <= distances->width)
                draw_run(pieces, column, row, RUN, distances->reach, held + column);
            else
                draw_run(pieces, column, row, distances->width - column, distances->reach,
                         held + column);
        }
    }
}
