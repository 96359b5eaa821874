#include "engine/raster.h"

#include <string.h>

#include "base/clock.h"
#include "terrain/layers.h"

/* A strip is small enough to stay near the processor, and short enough that a tile which arrives
 * meanwhile is not kept waiting. But it must be tall enough to be worth its apron. */
#define STRIP_SECONDS 0.04
enum { STRIP_SAMPLES = 1 << 19, LEAST_ROWS = 16, LEAST_ROWS_WITH_APRON = 96 };

static double world_relief(const void *context, double fine, double coarse) {
    const struct world *world = context;
    return world->algorithm->relief(world, fine, coarse);
}

static void plan_scene(struct scene *scene, const struct request *request,
                       const struct window *window) {
    const struct world *world = &request->world;
    scene->picture = &request->picture;
    scene->ground = (struct ground){world->extent,
                                    world->min_elevation,
                                    world->max_elevation,
                                    world_relief,
                                    world,
                                    world->algorithm->relief_follows_height,
                                    layers_of(world->algorithm)};
    scene->window = *window;
    scene->scratch = NULL;
    scene->field_count = 0;
    request->picture.view->plan(scene);
}

static struct field data_field(const struct request *request, const struct window *window) {
    return (struct field){*window, LAYER_BIT(request->data.layer)};
}

static struct cost scene_cost(const struct request *request, const struct window *window) {
    struct scene scene;
    plan_scene(&scene, request, window);
    struct cost total = {.fill = picture_cost(&request->picture, (double)window_samples(window))};
    for (int i = 0; i < scene.field_count; i++)
        total = cost_sum(total, layers_cost(&request->world, &scene.fields[i]));
    return total;
}

struct cost raster_window_cost(const struct request *request, const struct window *window) {
    struct field field = data_field(request, window);
    struct cost cost = request_is_picture(request) ? scene_cost(request, window)
                                                   : layers_cost(&request->world, &field);
    cost.fill += 1e-9 * request->format->cost * (double)window_samples(window);
    return cost;
}

int raster_strip_rows(const struct raster *raster) {
    const struct request *request = raster->request;
    bool is_picture = request_is_picture(request);
    struct window strip = raster->window;
    if (request->tile_size || (is_picture && !request->picture.view->in_parts))
        return strip.height;
    /* Costed at the origin, so that the strips stay the same when the survey moves the window. */
    strip = window_at(0, 0, strip.spacing, strip.width, MAX(STRIP_SAMPLES / strip.width, 1));
    strip.height = MIN(strip.height, raster->window.height);
    double share = STRIP_SECONDS / raster_window_cost(request, &strip).fill;
    int rows = (int)(strip.height * MIN(share, 1));
    bool has_apron = is_picture || request->world.algorithm->works_on_apron;
    return MIN(MAX(rows, has_apron ? LEAST_ROWS_WITH_APRON : LEAST_ROWS), raster->window.height);
}

size_t raster_strip_count(const struct raster *raster) {
    int rows = raster_strip_rows(raster);
    return (size_t)((raster->window.height + rows - 1) / rows);
}

enum lane raster_lane(const struct raster *raster) {
    const struct request *request = raster->request;
    if (request_is_picture(request) && !request->picture.view->in_parts)
        return LANE_HEAVY;
    return request->tile_size ? LANE_QUICK : LANE_BULK;
}

size_t raster_row_size(const struct raster *raster) {
    const struct request *request = raster->request;
    size_t sample = request_is_picture(request) ? (size_t)picture_channels(&request->picture)
                                                : request->format->sample_size;
    return sample * (size_t)raster->window.width;
}

static struct layout layout_of(const struct raster *raster) {
    const struct request *request = raster->request;
    const struct window *window = &raster->window;
    double half = request->world.extent / 2;
    bool flip = request->data.flip;
    return (struct layout){
        .width = window->width,
        .height = window->height,
        .channels = picture_channels(&request->picture),
        .min = request->data.min,
        .max = request->data.max,
        .easting = window_x(window, 0) - half,
        .northing = half - window_y(window, flip ? window->height - 1 : 0),
        .column_step = window->spacing,
        .row_step = flip ? window->spacing : -window->spacing,
    };
}

bool raster_size(const struct raster *raster, int64_t *size) {
    const struct format *format = raster->request->format;
    *size = SIZE_UNKNOWN;
    if (format->compressed)
        return true;
    struct layout layout = layout_of(raster);
    struct blob *header = NULL;
    bool known = !format->header || format->header(&layout, &header);
    *size = (int64_t)(slice_of(header).size + raster_row_size(raster) * (size_t)layout.height);
    blob_release(header);
    return known;
}

static bool fill(const struct world *world, struct field *field, struct worker *worker,
                 struct piece *piece, struct error *error) {
    double start = clock_seconds();
    bool filled = layers_fill(world, field, &worker->workspace);
    piece->samples += window_samples(&field->window);
    piece->seconds[STAGE_TERRAIN] += clock_lap(&start);
    return filled || error_no_memory(error);
}

float *raster_samples(const struct request *request, const struct window *window,
                      struct worker *worker, struct piece *piece, struct error *error) {
    struct field field = data_field(request, window);
    if (!fill(&request->world, &field, worker, piece, error))
        return NULL;
    float *samples = field.samples[request->data.layer];
    data_adjust(&request->data, samples, window_samples(window));
    return samples;
}

static const float *data_rows(const struct raster *raster, int first_row, int rows,
                              struct worker *worker, struct piece *piece, struct error *error) {
    bool flip = raster->request->data.flip;
    int north = flip ? raster->window.height - first_row - rows : first_row;
    struct window part = window_part(&raster->window, 0, north, raster->window.width, rows);
    const float *samples = raster_samples(raster->request, &part, worker, piece, error);
    if (!samples || !flip)
        return samples;
    float *flipped = SCRATCH_ARRAY(worker->workspace.scratch, float, window_samples(&part));
    for (int row = 0; row < rows; row++)
        memcpy(flipped + row * part.width, samples + (rows - 1 - row) * part.width,
               sizeof(float) * (size_t)part.width);
    return flipped;
}

static const unsigned char *picture_rows(const struct raster *raster, int first_row, int rows,
                                         struct worker *worker, struct piece *piece,
                                         struct error *error) {
    struct window part = window_part(&raster->window, 0, first_row, raster->window.width, rows);
    struct scene scene;
    plan_scene(&scene, raster->request, &part);
    scene.scratch = worker->workspace.scratch;
    for (int i = 0; i < scene.field_count; i++)
        if (!fill(&raster->request->world, &scene.fields[i], worker, piece, error))
            return NULL;
    double start = clock_seconds();
    unsigned char *pixels = scratch_take(scene.scratch, raster_row_size(raster) * (size_t)rows);
    size_t mark = scene.scratch->used;
    bool drawn = renderer_draw(worker->renderer, &scene, pixels, error);
    scratch_rewind(scene.scratch, mark);
    piece->seconds[STAGE_RENDER] += clock_lap(&start);
    return drawn ? pixels : NULL;
}

bool raster_make(const struct raster *raster, int first_row, int rows, struct worker *worker,
                 struct piece *piece, struct error *error) {
    const struct format *format = raster->request->format;
    struct strip strip = {.first_row = first_row, .rows = rows};
    if (request_is_picture(raster->request))
        strip.samples = picture_rows(raster, first_row, rows, worker, piece, error);
    else
        strip.samples = data_rows(raster, first_row, rows, worker, piece, error);
    if (!strip.samples)
        return false;

    double start = clock_seconds();
    struct layout layout = layout_of(raster);
    bool encoded = (first_row > 0 || !format->header || format->header(&layout, &piece->bytes)) &&
                   format->strip(&layout, &strip, worker->workspace.scratch, &piece->bytes);
    piece->checksum = strip.checksum;
    piece->seconds[STAGE_ENCODE] += clock_lap(&start);
    return encoded || error_no_memory(error);
}

bool raster_make_strip(const struct raster *raster, size_t strip, struct worker *worker,
                       struct piece *piece, struct error *error) {
    int rows = raster_strip_rows(raster), first_row = (int)strip * rows;
    return raster_make(raster, first_row, MIN(rows, raster->window.height - first_row), worker,
                       piece, error);
}

bool raster_join(const struct raster *raster, bool last, struct checksum *so_far,
                 struct piece *piece, struct error *error) {
    const struct format *format = raster->request->format;
    *so_far = checksum_join(*so_far, piece->checksum);
    return !last || !format->trailer || format->trailer(*so_far, &piece->bytes) ||
           error_no_memory(error);
}
