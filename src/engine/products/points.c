/* /v1/point: the elevation and the normal at any positions. Each point is a 3×3 window. */
#include <stdlib.h>

#include "base/json.h"
#include "engine/estimate.h"
#include "engine/products/products.h"
#include "engine/raster.h"

enum { POINTS_PER_PART = 16 };

struct point {
    struct position position;
    double elevation, normal[3];
};

struct points {
    struct product product;
    struct request request;
    double spacing;
    size_t count;
    struct point *points;
};

static struct points *points_of(const struct product *product) {
    return CONTAINER_OF(product, struct points, product);
}

static struct window window_of(const struct points *points, size_t index) {
    struct position at = points->points[index].position;
    return window_around(at.x, at.y, points->spacing, 3, 3);
}

static size_t count_parts(const struct product *product) {
    return (points_of(product)->count + POINTS_PER_PART - 1) / POINTS_PER_PART;
}

static void measure(struct point *point, const float around[9], double spacing) {
    double east = ((double)around[3] - around[5]) / (2 * spacing);
    double south = ((double)around[1] - around[7]) / (2 * spacing);
    double length = sqrt(east * east + south * south + 1);
    *point =
        (struct point){point->position, around[4], {east / length, south / length, 1 / length}};
}

static bool measure_part(struct product *product, size_t part, struct worker *worker,
                         struct piece *piece, struct error *error) {
    struct points *points = points_of(product);
    size_t end = MIN((part + 1) * POINTS_PER_PART, points->count);
    for (size_t i = part * POINTS_PER_PART; i < end; i++) {
        struct window window = window_of(points, i);
        const float *around = raster_samples(&points->request, &window, worker, piece, error);
        if (!around)
            return false;
        measure(&points->points[i], around, points->spacing);
    }
    return true;
}

static json_t *point_to_json(const struct point *point) {
    return json_pack("{so so sf s[fff]}", "x", json_from_number(point->position.x), "y",
                     json_from_number(point->position.y), "elevation", point->elevation, "normal",
                     point->normal[0], point->normal[1], point->normal[2]);
}

static bool write_when_done(struct product *product, size_t part, struct piece *piece,
                            struct error *error) {
    const struct points *points = points_of(product);
    if (part + 1 < count_parts(product))
        return true;
    json_t *list = json_array();
    for (size_t i = 0; i < points->count; i++)
        json_push(&list, point_to_json(&points->points[i]));
    piece->bytes = json_write(json_pack("{so}", "points", list), JSON_COMPACT);
    product->size = (int64_t)slice_of(piece->bytes).size;
    return piece->bytes || error_no_memory(error);
}

static const struct phase measuring = {count_parts, measure_part, write_when_done};
static const struct phase *const phases[] = {&measuring, NULL};

static void release(struct product *product) {
    free(points_of(product)->points);
}

static bool make_room(struct points *points, size_t count, struct error *error) {
    points->count = count;
    points->points = calloc(count, sizeof *points->points);
    return points->points || error_no_memory(error);
}

static bool read_list(struct points *points, const json_t *list, const struct policy *policy,
                      struct error *error) {
    static const struct param pair = {"points", PARAM_PAIR, NULL, -WINDOW_REACH, WINDOW_REACH};
    size_t count = json_array_size(list);
    if (count < 1 || count > (size_t)policy->points || json_is_number(json_array_get(list, 0)))
        return error_invalid(error, "points",
                             "points must be a list of 1 to %d pairs, such as [[0,0],[10,20]]",
                             policy->points);
    if (!make_room(points, count, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        struct value value;
        if (!param_parse(&pair, json_array_get(list, i), &value, error))
            return error_prefix(error, "points[%zu]", i);
        points->points[i].position = (struct position){value.number, value.second};
    }
    return true;
}

static bool read_positions(struct points *points, const struct arg *list,
                           const struct policy *policy, struct error *error) {
    const struct value *x = &points->request.frame.settings.values[FRAME_X];
    const struct value *y = &points->request.frame.settings.values[FRAME_Y];
    if (list && (value_own(x) || value_own(y)))
        return error_invalid(error, "points", "give points, or x and y, not both");
    if (list) {
        /* A query string carries the same JSON as text. */
        json_t *parsed = json_is_string(list->value)
                             ? json_loads(json_string_value(list->value), 0, NULL)
                             : json_incref(list->value);
        bool read = read_list(points, parsed, policy, error);
        json_decref(parsed);
        return read;
    }
    if (!value_given(x) || !value_given(y))
        return error_invalid(error, value_given(x) ? "y" : "x",
                             "give both x and y, or points as [[x,y],...]");
    if (!make_room(points, 1, error))
        return false;
    points->points[0].position = (struct position){x->number, y->number};
    return true;
}

/* With a span it is the heightmap's, so that one set of parameters gives both the same ground. */
static bool read_spacing(struct points *points, const struct policy *policy, struct error *error) {
    struct frame *frame = &points->request.frame;
    if (!value_given(&frame->settings.values[FRAME_SPAN])) {
        points->spacing = settings_derive(&frame->settings, FRAME_SPACING, 1);
        return true;
    }
    if (!request_resolve_heightmap(&points->request, policy, error))
        return false;
    points->spacing = frame->window.spacing;
    return true;
}

static bool read_request(struct points *points, const struct policy *policy, struct args *args,
                         struct error *error) {
    struct request *request = &points->request;
    if (!request_read_groups(request, policy, args, 1, error))
        return false;
    const struct arg *list = args_take(args, "points");
    if (request->data.layer != LAYER_ELEVATION &&
        value_own(&request->data.settings.values[DATA_LAYER]))
        return error_invalid(error, "layer",
                             "/v1/point gives elevations only; for another layer ask "
                             "/v1/heightmap.f32 with width=1 and spacing=1");
    request->data.layer = LAYER_ELEVATION;
    return request_check_leftovers(request, args, error) && read_spacing(points, policy, error) &&
           read_positions(points, list, policy, error);
}

static bool describe(struct points *points, const struct policy *policy, struct error *error) {
    struct product *product = &points->product;
    const struct world *world = &points->request.world;
    struct estimate estimate = {0};
    for (size_t i = 0; i < points->count; i++) {
        struct window window = window_of(points, i);
        estimate_add(&estimate, world, &window, world->algorithm->cost(world, &window));
    }
    product->phases = phases;
    product->media_type = "application/json";
    product->lane = points->count == 1 ? LANE_QUICK : LANE_BULK;
    product->held_size = 1024 * points->count;
    struct key_draft key;
    key_begin(&key, "points");
    key_add_key(&key, &world->key);
    key_add_number(&key, points->spacing);
    key_add_integer(&key, points->request.data.flat_sea);
    key_add_bytes(&key, points->points, points->count * sizeof *points->points);
    product->key = key_finish(&key);
    return estimate_check(&estimate, policy, "points", "the number of points", error);
}

struct product *points_prepare(const struct policy *policy, struct args *args,
                               struct error *error) {
    struct points *points = product_allocate(sizeof *points, error);
    if (!points)
        return NULL;
    points->product.release = release;
    if (read_request(points, policy, args, error) && describe(points, policy, error))
        return &points->product;
    product_destroy(&points->product);
    return NULL;
}
