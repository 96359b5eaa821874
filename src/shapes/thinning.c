#include "shapes/thinning.h"

#include "base/util.h"

#define TOLERANCE 2.0F /* units */

/* A line is thinned in runs of at most so many segments, which keeps the work linear. */
enum { RUN = 48 };

/* The vertex between two that is farthest from their segment, or 0 if none is too far. */
static size_t farthest(const struct vertex *run, size_t first, size_t last) {
    float dx = (float)(run[last].x - run[first].x), dy = (float)(run[last].y - run[first].y);
    float per_length = 1 / (dx * dx + dy * dy + 1e-6F), most = TOLERANCE * TOLERANCE;
    size_t found = 0;
    for (size_t i = first + 1; i < last; i++) {
        float x = (float)(run[i].x - run[first].x), y = (float)(run[i].y - run[first].y);
        float along = CLAMP((x * dx + y * dy) * per_length, 0.0F, 1.0F);
        float east = x - along * dx, south = y - along * dy, away = east * east + south * south;
        found = away > most ? i : found;
        most = MAX(most, away);
    }
    return found;
}

/* Writes what is kept after the run's first vertex. `out` may be no further on than its second. */
static struct vertex *thin_run(const struct vertex *run, size_t last, struct vertex *out) {
    size_t ends[RUN + 1] = {last}, waiting = 1;
    for (size_t first = 0; waiting > 0;) {
        size_t split = farthest(run, first, ends[waiting - 1]);
        if (split)
            ends[waiting++] = split;
        else
            *out++ = run[first = ends[--waiting]];
    }
    return out;
}

/* Two bits for each of the tile's sides: whether a vertex is before it, and whether beyond it. */
static unsigned sides_of(struct vertex at, int32_t inset, struct vertex corner) {
    int32_t east = corner.x - inset, south = corner.y - inset;
    return (unsigned)((at.x < inset) | (at.x > inset) << 1 | (at.y < inset) << 2 |
                      (at.y > inset) << 3 | (at.x < east) << 4 | (at.x > east) << 5 |
                      (at.y < south) << 6 | (at.y > south) << 7);
}

size_t thin_line(const struct features *features, struct vertex *vertices, size_t count) {
    struct vertex corner = features_corner(features), *out = vertices + 1;
    for (size_t first = 0, last; first + 1 < count; first = last) {
        unsigned sides = sides_of(vertices[first], features->inset, corner);
        last = first;
        while (last + 1 < count && last - first < RUN &&
               sides_of(vertices[last + 1], features->inset, corner) == sides)
            last++;
        last = MAX(last, first + 1);
        out = thin_run(vertices + first, last - first, out);
    }
    return (size_t)(out - vertices);
}
