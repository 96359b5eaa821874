#include "engine/survey.h"

#include "base/clock.h"
#include "engine/raster.h"

/* A grid's window can be far wider than any file, so it is measured in blocks. */
enum { BLOCK_WIDTH = 1024, BLOCK_HEIGHT = 256 };

static size_t count_landmarks(const struct product *product) {
    for (size_t i = 0; i < product->request_count; i++)
        if (product->requests[i].frame.landmark != LANDMARK_NONE)
            return product->request_count;
    return 0;
}

static bool locate(struct product *product, size_t part, struct worker *worker, struct piece *piece,
                   struct error *error) {
    struct request *request = &product->requests[part];
    struct position centre;
    double start = clock_seconds();
    if (request->frame.landmark == LANDMARK_NONE)
        return true;
    if (!landmark_find(&request->world, request->frame.landmark, &worker->workspace, &centre,
                       error))
        return false;
    frame_centre_on(&request->frame, centre);
    piece->seconds[STAGE_TERRAIN] = clock_lap(&start);
    return true;
}

const struct phase survey_locate = {count_landmarks, locate, NULL};

static size_t blocks_across(const struct window *window) {
    return (size_t)(window->width + BLOCK_WIDTH - 1) / BLOCK_WIDTH;
}

static size_t blocks_in(const struct request *request) {
    const struct window *window = &request->frame.window;
    if (!request->data.fit || request_is_picture(request))
        return 0;
    return blocks_across(window) * ((size_t)(window->height + BLOCK_HEIGHT - 1) / BLOCK_HEIGHT);
}

static size_t count_blocks(const struct product *product) {
    size_t count = 0;
    for (size_t i = 0; i < product->request_count; i++)
        count += blocks_in(&product->requests[i]);
    return count;
}

/* The request that a part belongs to. The part becomes a number among that request's blocks. */
static struct request *owner(const struct product *product, size_t *part) {
    struct request *request = product->requests;
    for (; *part >= blocks_in(request); request++)
        *part -= blocks_in(request);
    return request;
}

static bool measure(struct product *product, size_t part, struct worker *worker,
                    struct piece *piece, struct error *error) {
    const struct request *request = owner(product, &part);
    const struct window *window = &request->frame.window;
    int column = (int)(part % blocks_across(window)) * BLOCK_WIDTH;
    int row = (int)(part / blocks_across(window)) * BLOCK_HEIGHT;
    struct window block = window_part(window, column, row, MIN(BLOCK_WIDTH, window->width - column),
                                      MIN(BLOCK_HEIGHT, window->height - row));
    const float *samples = raster_samples(request, &block, worker, piece, error);
    if (samples)
        piece->bounds = SIMD(samples_bounds, samples, window_samples(&block));
    return samples != NULL;
}

static bool widen_range(struct product *product, size_t part, struct piece *piece,
                        struct error *error) {
    (void)error;
    struct data *data = &owner(product, &part)->data;
    data->min = part == 0 ? piece->bounds.lowest : MIN(data->min, piece->bounds.lowest);
    data->max = part == 0 ? piece->bounds.highest : MAX(data->max, piece->bounds.highest);
    return true;
}

const struct phase survey_measure = {count_blocks, measure, widen_range};
