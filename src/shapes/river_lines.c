#include "shapes/river_lines.h"

#include <stdlib.h>

#include "base/util.h"

enum {
    PIECES = 3, /* straight ones, for each reach */
    NOWHERE = -1,
};

struct network {
    struct features *features;
    const struct reach *reaches;
    size_t count;
    int32_t *next;          /* the reach downstream of each, or NOWHERE */
    unsigned char *inflows; /* how many run into each */
    bool *carries_on;       /* whether it is in the line of the one upstream */
    struct vertex *line, *clipped;
};

static int compare_cells(const void *one, const void *other) {
    const struct reach *a = one, *b = other;
    return a->row != b->row ? (a->row > b->row) - (a->row < b->row)
                            : (a->column > b->column) - (a->column < b->column);
}

static size_t sort_distinct(struct reach *reaches, size_t count) {
    qsort(reaches, count, sizeof *reaches, compare_cells);
    size_t kept = 1;
    for (size_t i = 1; i < count; i++)
        if (compare_cells(&reaches[i], &reaches[kept - 1]) != 0)
            reaches[kept++] = reaches[i];
    return kept;
}

/* In halves of a doubling. */
static int grade_of(const struct reach *reach) {
    return MAX(ilogb((double)reach->size * reach->size), 0);
}

static void link_reaches(const struct network *network) {
    const struct reach *reaches = network->reaches;
    for (size_t i = 0; i < network->count; i++) {
        struct reach wanted = {reaches[i].next_row, reaches[i].next_column};
        const struct reach *found =
            bsearch(&wanted, reaches, network->count, sizeof wanted, compare_cells);
        network->next[i] = found ? (int32_t)(found - reaches) : NOWHERE;
        if (found)
            network->carries_on[found - reaches] = ++network->inflows[found - reaches] == 1 &&
                                                   grade_of(found) == grade_of(&reaches[i]);
    }
}

static struct vertex node_of(const struct reach *reach, int node, const struct window *window) {
    enum { TICKS = WINDOW_TICKS / FEATURE_UNITS };
    return (struct vertex){
        (int32_t)floor((double)(reach->x_ticks[node] - window->x_ticks) / TICKS + 0.5),
        (int32_t)floor((double)(reach->y_ticks[node] - window->y_ticks) / TICKS + 0.5),
        reach->surface[node]};
}

/* Its two ends are exactly the middles of its steps, whichever reach works them out. */
static struct vertex vertex_on(const struct reach *reach, int piece, const struct window *window) {
    struct vertex a = node_of(reach, 0, window), b = node_of(reach, 1, window),
                  c = node_of(reach, 2, window);
    double whole = 2 * PIECES * PIECES, before = (PIECES - piece) * (PIECES - piece),
           after = piece * piece;
    return (struct vertex){
        b.x + (int32_t)floor((before * (a.x - b.x) + after * (c.x - b.x)) / whole + 0.5),
        b.y + (int32_t)floor((before * (a.y - b.y) + after * (c.y - b.y)) / whole + 0.5),
        (float)((before * a.z + (whole - before - after) * b.z + after * c.z) / whole)};
}

static bool is_same_place(struct vertex a, struct vertex b) {
    return a.x == b.x && a.y == b.y;
}

/* Narrows the share of a segment that is within one pair of the window's sides. */
static void clip_axis(int32_t from, int32_t to, int32_t last, double shares[2]) {
    if (from == to) {
        shares[1] = from < 0 || from > last ? -1 : shares[1];
        return;
    }
    double near = (double)-from / (to - from), far = (double)(last - from) / (to - from);
    shares[0] = MAX(shares[0], MIN(near, far));
    shares[1] = MIN(shares[1], MAX(near, far));
}

static struct vertex between(struct vertex a, struct vertex b, double share) {
    return (struct vertex){a.x + (int32_t)floor((b.x - a.x) * share + 0.5),
                           a.y + (int32_t)floor((b.y - a.y) * share + 0.5),
                           (float)(a.z + ((double)b.z - a.z) * share)};
}

/* Adds each run of the line that is in the window. */
static void add_clipped(const struct network *network, const double *values, size_t count) {
    struct vertex corner = features_corner(network->features), *run = network->clipped;
    size_t length = 0;
    for (size_t i = 0; i + 1 < count; i++) {
        struct vertex a = network->line[i], b = network->line[i + 1];
        double shares[2] = {0, 1};
        clip_axis(a.x, b.x, corner.x, shares);
        clip_axis(a.y, b.y, corner.y, shares);
        if (shares[0] < shares[1]) {
            if (length == 0)
                run[length++] = between(a, b, shares[0]);
            struct vertex end = between(a, b, shares[1]);
            length -= is_same_place(end, run[length - 1]);
            run[length++] = end;
        }
        if (shares[0] >= shares[1] || shares[1] < 1 || i + 2 == count) {
            if (length > 1)
                features_add(network->features, FEATURE_RIVERS, values, run, length);
            length = 0;
        }
    }
}

/* To three figures. */
static double rounded(double value) {
    double scale = 1;
    while (value * scale < 100 && scale < 1e12)
        scale *= 10;
    return round(value * scale) / scale;
}

/* A river that nothing runs into starts at its own first node. */
static void add_line(const struct network *network, int32_t first) {
    const struct window *window = &network->features->window;
    const struct reach *reach = &network->reaches[first];
    size_t count = 0;
    if (network->inflows[first] == 0)
        network->line[count++] = node_of(reach, 0, window);
    network->line[count++] = vertex_on(reach, 0, window);
    for (int32_t at = first; at != NOWHERE && (at == first || network->carries_on[at]);
         at = network->next[at]) {
        reach = &network->reaches[at];
        for (int piece = 1; piece <= PIECES; piece++)
            network->line[count++] = vertex_on(reach, piece, window);
    }
    double values[PROPERTIES_MAX] = {[RIVER_FLOW] = rounded(reach->flow),
                                     [RIVER_WIDTH] = rounded(reach->width),
                                     [RIVER_RANK] = grade_of(reach) / 2.0};
    add_clipped(network, values, count);
}

void river_lines_trace(struct blob *reaches, struct scratch *scratch, struct features *features) {
    size_t count = slice_of(reaches).size / sizeof(struct reach);
    if (count == 0)
        return;
    count = sort_distinct((struct reach *)reaches->bytes, count);
    struct network network = {features,
                              (const struct reach *)reaches->bytes,
                              count,
                              SCRATCH_ARRAY(scratch, int32_t, count),
                              SCRATCH_ZEROS(scratch, unsigned char, count),
                              SCRATCH_ZEROS(scratch, bool, count),
                              SCRATCH_ARRAY(scratch, struct vertex, PIECES * count + 2),
                              SCRATCH_ARRAY(scratch, struct vertex, PIECES * count + 2)};
    link_reaches(&network);
    for (size_t i = 0; i < count; i++)
        if (!network.carries_on[i])
            add_line(&network, (int32_t)i);
}
