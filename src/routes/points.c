/* Each point is the middle of a 3×3 window. */
#include "routes/points.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/json.h"
#include "engine/worker.h"
#include "routes/estimate.h"
#include "routes/survey.h"

#define STEP_SECONDS 0.003

enum {
    POINTS_PER_PART = 64,
    MIDDLE = 4,
    BYTES_TO_DESCRIBE_A_POINT = 2048,
    POINTS_DESCRIBED_QUICKLY = 1024
};

/* The points are measured square by square, so that each square's memos are made once. */
struct visit {
    double square_y, square_x;
    size_t index;
};

struct points {
    struct plan plan;
    struct request request; /* its window is a point's, at the origin */
    struct value *list;     /* pairs: the request's, or `lone` */
    size_t count;
    struct value lone;
    struct visit *visits;
};

struct reading {
    double elevation, normal[3];
    float bands[BANDS_MAX];
};

struct points_state {
    struct survey survey;
    struct reading *readings;
};

static const struct points *points_of(const struct job *job) {
    return CONTAINER_OF(job->plan, const struct points, plan);
}

static struct position listed(const struct points *points, size_t index) {
    return (struct position){points->list[index].number, points->list[index].second};
}

static struct position position_of(const struct job *job, size_t index) {
    const struct points *points = points_of(job);
    const struct points_state *state = job->state;
    return points->request.placement.landmark == LANDMARK_NONE ? listed(points, index)
                                                               : state->survey.findings->centre;
}

static struct field field_around(const struct request *request, struct position position) {
    struct window window = placement_around(&request->placement, position);
    struct field field = data_field(&request->data, &window);
    field.layers |= LAYER_BIT(LAYER_ELEVATION);
    return field;
}

static size_t count_parts(const struct job *job) {
    return (points_of(job)->count + POINTS_PER_PART - 1) / POINTS_PER_PART;
}

static struct reading read_field(const struct data *data, const struct field *field) {
    const float *around = field->samples[LAYER_ELEVATION];
    double east = ((double)around[MIDDLE - 1] - around[MIDDLE + 1]) / (2 * field->window.spacing);
    double south = ((double)around[MIDDLE - 3] - around[MIDDLE + 3]) / (2 * field->window.spacing);
    double length = sqrt(east * east + south * south + 1);
    struct reading reading = {around[MIDDLE], {east / length, south / length, 1 / length}};
    for (int band = 0; band < data->bands; band++)
        reading.bands[band] = field->samples[data->layers[band]][MIDDLE];
    return reading;
}

static bool measure_part(struct job *job, size_t part, struct worker *worker, struct piece *piece,
                         struct error *error) {
    const struct points *points = points_of(job);
    const struct request *request = &points->request;
    const struct points_state *state = job->state;
    size_t first = part * POINTS_PER_PART, count = MIN(POINTS_PER_PART, points->count - first);
    double start = clock_seconds();
    do {
        size_t index = points->visits[first + piece->step].index;
        struct field field = field_around(request, position_of(job, index));
        if (!worker_fill(worker, &request->world, &field, piece, error))
            return false;
        state->readings[index] = read_field(&request->data, &field);
        piece->unfinished = ++piece->step < count;
    } while (piece->unfinished && clock_seconds() < start + STEP_SECONDS);
    return true;
}

static json_t *point_to_json(const struct job *job, size_t index) {
    const struct data *data = &points_of(job)->request.data;
    const struct reading *reading = &((const struct points_state *)job->state)->readings[index];
    struct position at = position_of(job, index);
    json_t *point = json_pack("{so so sf s[fff]}", "x", json_from_number(at.x), "y",
                              json_from_number(at.y), "elevation", reading->elevation, "normal",
                              reading->normal[0], reading->normal[1], reading->normal[2]);
    for (int band = 0; band < data->bands; band++)
        json_put(&point, layer_info(data->layers[band])->name, json_real(reading->bands[band]));
    return point;
}

static bool write_points(struct job *job, size_t part, struct worker *worker, struct piece *piece,
                         struct error *error) {
    (void)part, (void)worker;
    if (points_of(job)->count > POINTS_DESCRIBED_QUICKLY && !piece_may_take_long(piece))
        return true;
    json_t *list = json_array();
    for (size_t i = 0; i < points_of(job)->count; i++)
        json_push(&list, point_to_json(job, i));
    piece->bytes = json_write(json_pack("{so}", "points", list), JSON_COMPACT);
    job->heading.size = (int64_t)slice_of(piece->bytes).size;
    return piece->bytes || error_no_memory(error);
}

static void clear(struct plan *plan) {
    struct points *points = CONTAINER_OF(plan, struct points, plan);
    request_clear(&points->request);
    free(points->visits);
}

static bool begin(struct job *job) {
    struct points_state *state = job->state;
    state->readings = calloc(points_of(job)->count, sizeof *state->readings);
    return state->readings && survey_begin(job, &points_of(job)->request, 1);
}

static void end(struct job *job) {
    free(((struct points_state *)job->state)->readings);
    survey_end(job);
}

static const struct phase measuring = {count_parts, measure_part, NULL},
                          writing = {phase_of_one_part, write_points, NULL};
static const struct plan_type type = {
    sizeof(struct points),       clear, PHASES(&survey_locate, &measuring, &writing),
    sizeof(struct points_state), begin, end};

static bool take_list(struct points *points, const struct policy *policy, struct error *error) {
    const struct value *list = &points->request.route.values[POINT_LIST];
    const struct value *place = points->request.placement.settings.values;
    if (value_own(&place[PLACE_X]) || value_own(&place[PLACE_Y]))
        return error_invalid(error, "points", "give points, or x and y, not both");
    points->list = list->items;
    points->count = list->count;
    return (list->count >= 1 && list->count <= (size_t)policy->points) ||
           error_invalid(error, "points", "points must be a list of 1 to %d pairs, such as %s",
                         policy->points, point_params.params[POINT_LIST].example);
}

static bool take_lone_point(struct points *points, struct error *error) {
    struct placement *placement = &points->request.placement;
    const struct value *x = &placement->settings.values[PLACE_X],
                       *y = &placement->settings.values[PLACE_Y];
    const struct value *centre = &placement->settings.values[PLACE_CENTER];
    points->lone = value_given(centre) ? *centre : (struct value){x->number, y->number};
    points->list = &points->lone;
    points->count = 1;
    if (centre->word != NO_WORD)
        placement->landmark = (enum landmark)centre->word;
    return value_given(centre) || (value_given(x) && value_given(y)) ||
           error_invalid(error, value_given(x) ? "y" : "x",
                         "give both x and y, or center, or points as [[x,y],...]");
}

/* With a span the spacing is the heightmap's, so that one set of parameters gives both the same
 * ground. */
static bool read_window(struct request *request, const struct policy *policy, struct error *error) {
    struct placement *placement = &request->placement;
    bool has_span = value_given(&placement->settings.values[PLACE_SPAN]);
    if (has_span &&
        !placement_resolve(placement, &request->world, DATA_WIDTH, policy->heightmap_side, error))
        return false;
    double spacing = has_span ? placement->window.spacing
                              : settings_derive(&placement->settings, PLACE_SPACING, 1);
    placement->window = window_at(0, 0, spacing, 3, 3);
    placement->landmark = LANDMARK_NONE;
    return layers_check_spacing(
        &request->world, data_field(&request->data, &placement->window).layers, spacing, error);
}

static bool read_request(struct points *points, const struct call *call, struct error *error) {
    struct request *request = &points->request;
    if (!request_read(request, call->policy, call->args, 1, error) ||
        !settings_read(&request->route, &point_params, call->args, error) ||
        !request_finish(request, GROUP_DATA, call->args, error) ||
        !read_window(request, call->policy, error))
        return false;
    return value_given(&request->route.values[POINT_LIST]) ? take_list(points, call->policy, error)
                                                           : take_lone_point(points, error);
}

static int compare_visits(const void *a, const void *b) {
    const struct visit *one = a, *other = b;
    if (one->square_y != other->square_y)
        return one->square_y < other->square_y ? -1 : 1;
    if (one->square_x != other->square_x)
        return one->square_x < other->square_x ? -1 : 1;
    return (one->index > other->index) - (one->index < other->index);
}

static bool order_visits(struct points *points, struct error *error) {
    double extent = points->request.world.extent;
    if (!(points->visits = calloc(points->count, sizeof *points->visits)))
        return error_no_memory(error);
    for (size_t i = 0; i < points->count; i++)
        points->visits[i] = (struct visit){floor(listed(points, i).y / extent),
                                           floor(listed(points, i).x / extent), i};
    qsort(points->visits, points->count, sizeof *points->visits, compare_visits);
    return true;
}

static bool lay_out(struct points *points, const struct policy *policy, struct error *error) {
    struct plan *plan = &points->plan;
    const struct request *request = &points->request;
    plan->media_type = "application/json";
    plan->piece_size = plan->total_size = points->count * (size_t)(160 + 32 * request->data.bands);
    plan->held_size = BYTES_TO_DESCRIBE_A_POINT * points->count;
    struct key_draft key;
    key_begin(&key, "points");
    request_add_to_key(request, &key);
    key_add_number(&key, points->lone.number);
    key_add_number(&key, points->lone.second);
    plan->key = key_finish(&key);

    struct estimate estimate = {0};
    estimate_add_search(&estimate, request);
    for (size_t i = 0; i < points->count; i++) {
        struct field field = field_around(request, listed(points, points->visits[i].index));
        estimate_add(&estimate, &request->world, &field.window,
                     layers_cost(&request->world, &field));
    }
    plan->seconds = estimate.fill;
    plan->setup = estimate.setup;
    return estimate_check(&estimate, policy, "points", "the number of points", error);
}

const struct plan *points_plan(const struct call *call, struct error *error) {
    struct points *points = plan_create(&type, error);
    return !points ? NULL
                   : plan_finish(&points->plan, read_request(points, call, error) &&
                                                    order_visits(points, error) &&
                                                    lay_out(points, call->policy, error));
}
