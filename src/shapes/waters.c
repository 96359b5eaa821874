/* Rows are scanned as Satoshi Suzuki and Keiichi Abe do it: a ring that is first met on the way
 * into some water is its outside, and one that is first met on the way out is a hole in it. */
#include "shapes/waters.h"

#include "shapes/march.h"

/* A sample's label is one of these, or in a lake the bits of its level, which are more. */
enum { DRY, RIVER, SEA };

struct tracing {
    const struct field *field;
    struct features *features;
    int width, height;
    uint32_t *labels;   /* with a dry border */
    uint32_t *polygons; /* 1 more than the one whose ring passes a sample's west; 0 until traced */
    bool *left_east;    /* whether a ring has passed its east */
    struct vertex *ring;
};

static uint32_t *label_at(const struct tracing *tracing, struct sample_place place) {
    return &tracing->labels[(ptrdiff_t)(place.row + 1) * (tracing->width + 2) + place.column + 1];
}

static void find_labels(const struct tracing *tracing) {
    const float *surface = tracing->field->samples[LAYER_ELEVATION];
    const float *edges = tracing->field->samples[LAYER_RIVERS];
    const float *lakes = tracing->field->samples[LAYER_LAKES];
    for (int row = 0; row < tracing->height; row++) {
        uint32_t *labels = label_at(tracing, (struct sample_place){0, row}), bits;
        for (size_t i = 0, at = (size_t)row * (size_t)tracing->width; i < (size_t)tracing->width;
             i++, at++) {
            memcpy(&bits, &surface[at], sizeof bits);
            labels[i] = surface[at] <= 0           ? SEA
                        : !edges || edges[at] >= 0 ? DRY
                        : lakes[at] > 0            ? MAX(bits, SEA + 1U)
                                                   : RIVER;
        }
    }
}

/* At the window's edge it is on the sample, and between two waters it is halfway. */
static struct vertex vertex_at(const struct tracing *tracing, struct crossing at, uint32_t label) {
    struct sample_place outer = march_outer(at);
    if (!march_holds(tracing->width, tracing->height, outer))
        return march_vertex(at, 0);
    if (*label_at(tracing, outer) != DRY)
        return march_vertex(at, FEATURE_UNITS / 2);
    const float *dryness = tracing->field->samples[label == SEA ? LAYER_ELEVATION : LAYER_RIVERS];
    return march_vertex(at, march_units(dryness[march_index(tracing->width, at.inner)],
                                        dryness[march_index(tracing->width, outer)]));
}

static bool in_line(struct vertex a, struct vertex b, struct vertex c) {
    return (a.x == b.x && b.x == c.x) || (a.y == b.y && b.y == c.y);
}

/* Only a run along a row or a column loses its middle, since those stay straight in degrees. */
static size_t add_vertex(struct vertex *ring, size_t count, struct vertex vertex) {
    count -= count >= 2 && in_line(ring[count - 2], ring[count - 1], vertex);
    bool repeats = count >= 1 && ring[count - 1].x == vertex.x && ring[count - 1].y == vertex.y;
    ring[count] = vertex;
    return count + !repeats;
}

struct ring {
    size_t count;
    float lowest;
};

/* Water that touches at a corner is joined there, unless a greater label touches across it. */
static struct ring walk(const struct tracing *tracing, struct crossing start, size_t polygon) {
    uint32_t label = *label_at(tracing, start.inner);
    struct ring ring = {0, INFINITY};
    struct crossing at = start;
    do {
        size_t inner = march_index(tracing->width, at.inner);
        ring.count = add_vertex(tracing->ring, ring.count, vertex_at(tracing, at, label));
        ring.lowest = MIN(ring.lowest, tracing->field->samples[LAYER_ELEVATION][inner]);
        if (at.outwards == WEST)
            tracing->polygons[inner] = (uint32_t)polygon + 1;
        tracing->left_east[inner] |= at.outwards == EAST;
        uint32_t outer = *label_at(tracing, march_outer(at));
        uint32_t ahead = *label_at(tracing, march_ahead(at, at.inner));
        uint32_t beside = *label_at(tracing, march_ahead(at, march_outer(at)));
        at = march_on(at, beside == label && !(outer == ahead && outer > label), ahead == label);
    } while (!march_is_at(at, start));
    ring.count = add_vertex(tracing->ring, ring.count, tracing->ring[0]) - 1;
    return ring;
}

static void trace_outside(const struct tracing *tracing, struct sample_place place) {
    uint32_t label = *label_at(tracing, place);
    struct ring ring =
        walk(tracing, (struct crossing){place, WEST}, features_count(tracing->features));
    double values[PROPERTIES_MAX] = {[WATER_KIND] = label == SEA     ? WATER_SEA
                                                    : label == RIVER ? WATER_RIVER
                                                                     : WATER_LAKE,
                                     [WATER_LEVEL] =
                                         label == SEA ? 0 : round(1000.0 * ring.lowest) / 1000};
    features_add(tracing->features, FEATURE_WATER, values, tracing->ring, ring.count);
}

static void scan_row(const struct tracing *tracing, int row) {
    const uint32_t *labels = label_at(tracing, (struct sample_place){0, row});
    size_t polygon = 0;
    for (int column = 0; column < tracing->width; column++) {
        struct sample_place place = {column, row};
        size_t at = march_index(tracing->width, place);
        if (labels[column] == DRY)
            continue;
        if (labels[column - 1] != labels[column]) {
            if (!tracing->polygons[at])
                trace_outside(tracing, place);
            polygon = tracing->polygons[at] - 1;
        }
        if (labels[column + 1] != labels[column] && !tracing->left_east[at])
            features_add_hole(tracing->features, polygon, tracing->ring,
                              walk(tracing, (struct crossing){place, EAST}, polygon).count);
    }
}

void waters_trace(const struct field *field, struct scratch *scratch, struct features *features) {
    struct window bordered = window_grown(&field->window, 1);
    size_t samples = window_samples(&bordered);
    struct tracing tracing = {field,
                              features,
                              field->window.width,
                              field->window.height,
                              SCRATCH_ZEROS(scratch, uint32_t, samples),
                              SCRATCH_ZEROS(scratch, uint32_t, samples),
                              SCRATCH_ZEROS(scratch, bool, samples),
                              SCRATCH_ARRAY(scratch, struct vertex, 2 * samples)};
    find_labels(&tracing);
    for (int row = 0; row < tracing.height && features->state == FEATURES_SOUND; row++)
        scan_row(&tracing, row);
}
