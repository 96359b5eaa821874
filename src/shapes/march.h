/* Marching squares, as a walk along the edge of a region of samples with the region on its right.
 * Plain values. */
#pragma once

#include "base/features.h"
#include "base/util.h"

/* Clockwise on the map. */
enum heading_way { EAST, SOUTH, WEST, NORTH };

struct sample_place {
    int column, row;
};

/* Between a sample of the region and its neighbour outside. */
struct crossing {
    struct sample_place inner;
    unsigned outwards;
};

static inline size_t march_index(int width, struct sample_place place) {
    return (size_t)place.row * (size_t)width + (size_t)place.column;
}

static inline bool march_holds(int width, int height, struct sample_place place) {
    return (unsigned)place.column < (unsigned)width && (unsigned)place.row < (unsigned)height;
}

static inline struct sample_place march_step(struct sample_place from, unsigned way) {
    return (struct sample_place){from.column + (way == EAST) - (way == WEST),
                                 from.row + (way == SOUTH) - (way == NORTH)};
}

static inline struct sample_place march_outer(struct crossing at) {
    return march_step(at.inner, at.outwards);
}

/* The sample beyond one of a crossing's two, in the square that the walk goes into. */
static inline struct sample_place march_ahead(struct crossing at, struct sample_place from) {
    return march_step(from, (at.outwards + 1) % 4);
}

/* `turns_out` is whether the sample ahead of the outer one is in the region, and joined to the
 * inner one. `goes_on` is whether the one ahead of the inner one is in it. */
static inline struct crossing march_on(struct crossing at, bool turns_out, bool goes_on) {
    if (turns_out)
        return (struct crossing){march_ahead(at, march_outer(at)), (at.outwards + 3) % 4};
    return goes_on ? (struct crossing){march_ahead(at, at.inner), at.outwards}
                   : (struct crossing){at.inner, (at.outwards + 1) % 4};
}

static inline bool march_is_at(struct crossing at, struct crossing other) {
    return at.inner.column == other.inner.column && at.inner.row == other.inner.row &&
           at.outwards == other.outwards;
}

/* So many units outwards from the inner sample. */
static inline struct vertex march_vertex(struct crossing at, int units) {
    struct sample_place way = march_step((struct sample_place){0}, at.outwards);
    return (struct vertex){at.inner.column * FEATURE_UNITS + way.column * units,
                           at.inner.row * FEATURE_UNITS + way.row * units};
}

/* Where a value passes 0 between the two samples. It is never on either, so no two edges touch. */
static inline int march_units(float inner, float outer) {
    int units = (int)(inner / (inner - outer) * FEATURE_UNITS + 0.5F);
    return CLAMP(units, 1, FEATURE_UNITS - 1);
}
