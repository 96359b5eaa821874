/* Edge n runs from corner n to the next of its triangle. The triangles are kept Delaunay. */
#include "shapes/tin.h"

#include <float.h>
#include <math.h>

#include "base/util.h"

/* The worst samples go in first. Each round takes those within this share of the worst that is
 * left, which is nearly as good as a strict order. */
#define ROUND 0.72F

enum { NO_EDGE = -1 };

/* A triangle's worst sample. */
struct fault {
    float error; /* below 0 until it has been looked for */
    struct tin_point point;
};

struct building {
    const struct tin_ground *ground;
    struct tin tin;
    int32_t *twins; /* of each edge, in the triangle across it */
    struct fault *faults;
};

static int32_t next_edge(int32_t edge) {
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

static struct tin_point point_at(const struct building *building, int32_t corner) {
    return building->tin.points[building->tin.corners[corner]];
}

static float height_at(const struct tin_ground *ground, struct tin_point point) {
    return ground->heights[point.row * ground->stride + point.column];
}

/* Twice their area, which is above 0 if they run anticlockwise on the map. */
static int turning(struct tin_point a, struct tin_point b, struct tin_point c) {
    return (b.row - a.row) * (c.column - a.column) - (b.column - a.column) * (c.row - a.row);
}

static bool is_in_circle(struct tin_point a, struct tin_point b, struct tin_point c,
                         struct tin_point point) {
    const struct tin_point corners[] = {a, b, c, a, b};
    int64_t sum = 0;
    for (int i = 0; i < 3; i++) {
        int64_t east = corners[i].column - point.column, south = corners[i].row - point.row;
        sum += (east * east + south * south) * turning(point, corners[i + 1], corners[i + 2]);
    }
    return sum > 0;
}

static void join(const struct building *building, int32_t edge, int32_t twin) {
    building->twins[edge] = twin;
    if (twin != NO_EDGE)
        building->twins[twin] = edge;
}

/* A side of a hole in the mesh: where it starts and ends, and the edge that is across it. */
struct rim {
    int32_t from, to, twin;
};

static struct rim rim_at(const struct building *building, int32_t edge) {
    return (struct rim){building->tin.corners[edge], building->tin.corners[next_edge(edge)],
                        building->twins[edge]};
}

/* Makes the triangle that starts at edge `first`, with its apex last. */
static void span_rim(const struct building *building, int32_t first, struct rim rim, int32_t apex) {
    int32_t *corners = building->tin.corners + first;
    corners[0] = rim.from;
    corners[1] = rim.to;
    corners[2] = apex;
    join(building, first, rim.twin);
    building->faults[first / 3].error = -1;
}

/* Flips a triangle's first edge, and then those that this exposes, for as long as that helps.
 * NOLINTNEXTLINE(misc-no-recursion): a few deep */
static void make_delaunay(const struct building *building, int32_t edge) {
    int32_t twin = building->twins[edge];
    if (twin == NO_EDGE)
        return;
    int32_t after = next_edge(twin), last = next_edge(after), other = twin - twin % 3;
    if (!is_in_circle(point_at(building, edge), point_at(building, edge + 1),
                      point_at(building, edge + 2), point_at(building, last)))
        return;
    struct rim first = rim_at(building, after), second = rim_at(building, last);
    int32_t apex = building->tin.corners[edge + 2], onwards = building->twins[edge + 1];
    span_rim(building, edge, first, apex);
    span_rim(building, other, second, apex);
    join(building, edge + 1, other + 2);
    join(building, other + 1, onwards);
    make_delaunay(building, edge);
    make_delaunay(building, other);
}

/* Into a triangle, or onto one of its edges. */
static void insert(struct building *building, int32_t triangle, struct tin_point point) {
    struct rim rims[4];
    int32_t places[4] = {3 * triangle}, apex = building->tin.point_count++;
    int count = 0, placed = 1, split = 0;
    building->tin.points[apex] = point;
    while (split < 3 && turning(point_at(building, places[0] + split),
                                point_at(building, next_edge(places[0] + split)), point) != 0)
        split++;
    for (int i = split == 3 ? 0 : 1; i < 3; i++)
        rims[count++] = rim_at(building, places[0] + (split + i) % 3);
    int32_t twin = split < 3 ? building->twins[places[0] + split] : NO_EDGE;
    if (twin != NO_EDGE) {
        rims[count++] = rim_at(building, next_edge(twin));
        rims[count++] = rim_at(building, next_edge(next_edge(twin)));
        places[placed++] = twin - twin % 3;
    }
    for (; placed < count; building->tin.corner_count += 3)
        places[placed++] = building->tin.corner_count;
    for (int i = 0; i < count; i++) {
        span_rim(building, places[i], rims[i], apex);
        building->twins[places[i] + 1] = building->twins[places[i] + 2] = NO_EDGE;
    }
    for (int i = 0; i < (count == 2 ? 1 : count); i++)
        join(building, places[i] + 1, places[(i + 1) % count] + 2);
    for (int i = 0; i < count; i++)
        make_delaunay(building, places[i]);
}

static int32_t triangle_holding(const struct building *building, struct tin_point point) {
    for (int32_t edge = building->tin.corner_count - 3;; edge -= 3) {
        struct tin_point a = point_at(building, edge), b = point_at(building, edge + 1),
                         c = point_at(building, edge + 2);
        if (turning(a, b, point) >= 0 && turning(b, c, point) >= 0 && turning(c, a, point) >= 0)
            return edge / 3;
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): each call has a part of the last's samples */
static void divide_side(struct building *building, struct tin_point from, struct tin_point to) {
    int east = to.column > from.column, steps = to.column - from.column + to.row - from.row;
    double first = height_at(building->ground, from),
           rise = height_at(building->ground, to) - first;
    struct fault worst = {building->ground->max_error, from};
    for (int i = 1; i < steps; i++) {
        struct tin_point point = {(int16_t)(from.column + east * i),
                                  (int16_t)(from.row + !east * i)};
        float error = (float)fabs(first + rise * i / steps - height_at(building->ground, point));
        worst = error > worst.error ? (struct fault){error, point} : worst;
    }
    if (worst.error == building->ground->max_error)
        return;
    insert(building, triangle_holding(building, worst.point), worst.point);
    divide_side(building, from, worst.point);
    divide_side(building, worst.point, to);
}

/* Narrows a row's columns to those on the inner side of an edge. */
static void clip_row(struct tin_point from, struct tin_point to, int row, int *first, int *last) {
    int down = to.row - from.row,
        across = from.column * down + (to.column - from.column) * (row - from.row);
    if (down > 0)
        *first = MAX(*first, (across + down - 1) / down);
    else if (down < 0)
        *last = MIN(*last, across / down);
}

/* The block's own sides are left out, since they are right already. */
static struct fault find_fault(const struct building *building, int32_t triangle) {
    const struct tin_ground *ground = building->ground;
    struct tin_point a = point_at(building, 3 * triangle), b = point_at(building, 3 * triangle + 1),
                     c = point_at(building, 3 * triangle + 2);
    struct fault worst = {0};
    int area = turning(a, b, c);
    if (area == 1)
        return worst;
    double base = height_at(ground, a), to_b = height_at(ground, b) - base,
           to_c = height_at(ground, c) - base;
    double east = (to_c * (b.row - a.row) - to_b * (c.row - a.row)) / area;
    double south = (to_b * (c.column - a.column) - to_c * (b.column - a.column)) / area;
    int end = MIN(MAX(MAX(a.row, b.row), c.row), ground->height - 2);
    for (int row = MAX(MIN(MIN(a.row, b.row), c.row), 1); row <= end; row++) {
        int first = 1, last = ground->width - 2;
        clip_row(a, b, row, &first, &last);
        clip_row(b, c, row, &first, &last);
        clip_row(c, a, row, &first, &last);
        const float *heights = ground->heights + row * ground->stride;
        double start = base + south * (row - a.row) - east * a.column;
        for (int column = first; column <= last; column++) {
            float error = (float)fabs(start + east * column - heights[column]);
            worst = error > worst.error ? (struct fault){error, {(int16_t)column, (int16_t)row}}
                                        : worst;
        }
    }
    return worst;
}

/* Puts in each sample that is worse than `limit`, and returns the worst error, or infinity if it
 * put any in. */
static float run_round(struct building *building, float limit) {
    float worst = 0;
    for (int32_t triangle = 0; triangle < building->tin.corner_count / 3; triangle++) {
        struct fault *fault = &building->faults[triangle];
        if (fault->error < 0)
            *fault = find_fault(building, triangle);
        worst = MAX(worst, fault->error);
        if (fault->error > limit) {
            insert(building, triangle, fault->point);
            worst = INFINITY;
        }
    }
    return worst;
}

struct tin tin_build(const struct tin_ground *ground, struct scratch *scratch) {
    size_t samples = (size_t)ground->width * (size_t)ground->height;
    int16_t east = (int16_t)(ground->width - 1), south = (int16_t)(ground->height - 1);
    const struct tin_point box[] = {{0, 0}, {0, south}, {east, south}, {east, 0}};
    struct building building = {ground,
                                {SCRATCH_ARRAY(scratch, struct tin_point, samples),
                                 SCRATCH_ARRAY(scratch, int32_t, 6 * samples), 4, 6},
                                SCRATCH_ARRAY(scratch, int32_t, 6 * samples),
                                SCRATCH_ARRAY(scratch, struct fault, 2 * samples)};
    memcpy(building.tin.points, box, sizeof box);
    memcpy(building.tin.corners, (const int32_t[]){0, 1, 2, 2, 3, 0}, 6 * sizeof(int32_t));
    memcpy(building.twins, (const int32_t[]){NO_EDGE, NO_EDGE, 5, NO_EDGE, NO_EDGE, 2},
           6 * sizeof(int32_t));
    building.faults[0].error = building.faults[1].error = -1;
    divide_side(&building, box[0], box[1]);
    divide_side(&building, box[1], box[2]);
    divide_side(&building, box[0], box[3]);
    divide_side(&building, box[3], box[2]);
    /* A plane's arithmetic can be this far out at the triangle's own corners. */
    float least = MAX(ground->max_error, 1e-7F);
    for (float limit = FLT_MAX, worst; (worst = run_round(&building, limit)) > least;)
        limit = isinf(worst) ? limit : MAX(ROUND * worst, least);
    return building.tin;
}
