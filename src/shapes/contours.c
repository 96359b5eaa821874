#include "shapes/contours.h"

#include <stdlib.h>

#include "shapes/march.h"
#include "shapes/thinning.h"

static const struct {
    double relief; /* the interval, in the relief between samples this near: */
    double samples;
    double fewest; /* intervals in the world's range */
    double finest; /* as a share of that range, above float32's rounding */
} spread = {.relief = 0.4, .samples = 4, .fewest = 12, .finest = 2e-6};

enum { INDEX_EVERY = 5 };

double contours_interval(const struct world *world, double spacing) {
    double range = world->max_elevation - world->min_elevation;
    double wanted =
        spread.relief * world->algorithm->relief(world, spacing, spread.samples * spacing);
    wanted = CLAMP(wanted, spread.finest * range, range / spread.fewest);
    static const double steps[] = {1, 2, 5};
    for (int64_t decade = 1;; decade *= 10)
        for (size_t i = 0; i < COUNT(steps); i++)
            if (steps[i] * (double)decade / 1000 * 1.5 >= wanted)
                return steps[i] * (double)decade / 1000;
}

/* Contour k is at k intervals, and a sample's band is the highest contour that it is above. */
struct tracing {
    const struct contouring *contouring;
    struct features *features;
    int width, height;
    int32_t *bands;
    uint32_t *first_marks; /* for each sample, of the contours that rise to its east */
    unsigned char *marks;  /* whether each has been traced */
    struct vertex *line;
};

static void find_bands(const struct tracing *tracing) {
    const struct contouring *contouring = tracing->contouring;
    int32_t lowest = contouring->on_land_only ? -1 : INT32_MIN;
    for (size_t i = 0; i < window_samples(&tracing->features->window); i++) {
        double steps = contouring->elevations[i] / contouring->interval;
        int32_t band = (int32_t)steps;
        band -= band >= steps;
        tracing->bands[i] = MAX(band, lowest);
    }
}

/* Returns how often contours cross between samples, and sets how many marks they need. */
static size_t number_marks(const struct tracing *tracing, size_t *marks) {
    size_t crossings = 0, width = (size_t)tracing->width;
    const int32_t *bands = tracing->bands;
    *marks = 0;
    for (size_t row = 0, at = 0; row < (size_t)tracing->height; row++) {
        for (size_t column = 0; column < width; column++, at++) {
            int32_t east = column + 1 < width ? bands[at + 1] - bands[at] : 0;
            tracing->first_marks[at] = (uint32_t)*marks;
            *marks += (size_t)MAX(east, 0);
            crossings +=
                (size_t)abs(east) + (size_t)abs(row > 0 ? bands[at] - bands[at - width] : 0);
        }
    }
    return crossings;
}

static unsigned char *mark_of(const struct tracing *tracing, size_t western, int32_t contour) {
    return &tracing->marks[tracing->first_marks[western] +
                           (uint32_t)(contour - tracing->bands[western] - 1)];
}

/* A ring that is less than a sample across is only a dot. */
static bool is_speck(const struct vertex *line, size_t count) {
    for (size_t i = 1; i < count; i++)
        if (MAX(abs(line[i].x - line[0].x), abs(line[i].y - line[0].y)) >= FEATURE_UNITS / 2)
            return false;
    return line[0].x == line[count - 1].x && line[0].y == line[count - 1].y;
}

/* Returns how many vertices it has put in the line. A ring's first comes twice. */
static size_t walk(const struct tracing *tracing, struct crossing start, int32_t contour) {
    const float *elevations = tracing->contouring->elevations;
    double level = contour * tracing->contouring->interval;
    size_t count = 0;
    for (struct crossing at = start;;) {
        size_t inner = march_index(tracing->width, at.inner),
               outer = march_index(tracing->width, march_outer(at));
        float above = (float)(elevations[inner] - level),
              below = (float)(elevations[outer] - level);
        tracing->line[count++] = march_vertex(at, march_units(above, below));
        if (at.outwards == WEST)
            *mark_of(tracing, outer, contour) = true;
        struct sample_place right = march_ahead(at, at.inner);
        if (!march_holds(tracing->width, tracing->height, right) ||
            (count > 1 && march_is_at(at, start)))
            return count;
        size_t ahead = march_index(tracing->width, right), beside = ahead + outer - inner;
        bool goes_on = tracing->bands[ahead] >= contour;
        bool turns_out = tracing->bands[beside] >= contour &&
                         (goes_on || ((double)elevations[inner] + elevations[beside]) +
                                             ((double)elevations[outer] + elevations[ahead]) >
                                         4 * level);
        at = march_on(at, turns_out, goes_on);
    }
}

static void trace(const struct tracing *tracing, struct crossing start, int32_t contour) {
    size_t count = walk(tracing, start, contour);
    if (is_speck(tracing->line, count))
        return;
    double values[PROPERTIES_MAX] = {[CONTOUR_ELEVATION] =
                                         round(contour * tracing->contouring->interval * 1e6) / 1e6,
                                     [CONTOUR_INDEX] = contour % INDEX_EVERY == 0};
    features_add(tracing->features, FEATURE_CONTOURS, values, tracing->line,
                 thin_line(tracing->features, tracing->line, count));
}

/* Goes round the window's edge anticlockwise, and follows each line that comes in there. */
static void trace_open(const struct tracing *tracing) {
    struct crossing at = {{0, 0}, SOUTH};
    for (int sides = 0; sides < 4;) {
        struct sample_place next = march_outer(at);
        if (!march_holds(tracing->width, tracing->height, next)) {
            at.outwards = (at.outwards + 3) % 4;
            sides++;
            continue;
        }
        struct crossing back = {next, (at.outwards + 2) % 4};
        for (int32_t contour = tracing->bands[march_index(tracing->width, at.inner)] + 1;
             contour <= tracing->bands[march_index(tracing->width, next)]; contour++)
            trace(tracing, back, contour);
        at.inner = next;
    }
}

/* Every ring rises to the east somewhere. */
static void trace_rings(const struct tracing *tracing) {
    for (int row = 1; row < tracing->height - 1; row++) {
        for (int column = 1; column < tracing->width; column++) {
            struct crossing at = {{column, row}, WEST};
            size_t western = march_index(tracing->width, at.inner) - 1;
            for (int32_t contour = tracing->bands[western] + 1;
                 contour <= tracing->bands[western + 1]; contour++)
                if (!*mark_of(tracing, western, contour))
                    trace(tracing, at, contour);
        }
    }
}

void contours_trace(const struct contouring *contouring, struct scratch *scratch,
                    struct features *features) {
    size_t samples = window_samples(&features->window), marks;
    struct tracing tracing = {contouring,
                              features,
                              features->window.width,
                              features->window.height,
                              SCRATCH_ARRAY(scratch, int32_t, samples),
                              SCRATCH_ARRAY(scratch, uint32_t, samples)};
    find_bands(&tracing);
    size_t crossings = number_marks(&tracing, &marks);
    if (crossings > CONTOURS_TRACED * features->most_vertices) {
        features->state = FEATURES_FULL;
        return;
    }
    tracing.marks = SCRATCH_ZEROS(scratch, unsigned char, marks);
    tracing.line = SCRATCH_ARRAY(scratch, struct vertex, MIN(crossings, 2 * samples) + 1);
    trace_open(&tracing);
    trace_rings(&tracing);
}
