#include "routes/survey.h"

#include <stdlib.h>

#include "base/clock.h"
#include "outputs/raster.h"

/* A grid's window can be far wider than any file, so it is measured in blocks. */
enum { BLOCK_WIDTH = 1024, BLOCK_HEIGHT = 256 };

bool survey_begin(struct job *job, const struct request *requests, size_t count) {
    struct survey *survey = job->state;
    *survey = (struct survey){requests, calloc(count, sizeof *survey->findings), count};
    for (size_t i = 0; survey->findings && i < count; i++) {
        survey->findings[i].window = requests[i].placement.window;
        memcpy(survey->findings[i].ranges, requests[i].data.ranges, sizeof requests[i].data.ranges);
    }
    return survey->findings != NULL;
}

void survey_end(struct job *job) {
    free(((struct survey *)job->state)->findings);
}

static size_t count_landmarks(const struct job *job) {
    const struct survey *survey = job->state;
    for (size_t i = 0; i < survey->count; i++)
        if (survey->requests[i].placement.landmark != LANDMARK_NONE)
            return survey->count;
    return 0;
}

static bool locate(struct job *job, size_t part, struct worker *worker, struct piece *piece,
                   struct error *error) {
    const struct survey *survey = job->state;
    const struct request *request = &survey->requests[part];
    struct findings *found = &survey->findings[part];
    double start = clock_seconds();
    if (request->placement.landmark == LANDMARK_NONE)
        return true;
    if (!landmark_find(&request->world, request->placement.landmark, &worker->workspace,
                       &found->centre, error))
        return false;
    found->window = placement_around(&request->placement, found->centre);
    piece->seconds[STAGE_TERRAIN] = clock_lap(&start);
    return true;
}

const struct phase survey_locate = {count_landmarks, locate, NULL};

static size_t blocks_across(const struct window *window) {
    return (size_t)(window->width + BLOCK_WIDTH - 1) / BLOCK_WIDTH;
}

static size_t blocks_in(const struct request *request) {
    const struct window *window = &request->placement.window;
    return request->data.fit ? blocks_across(window) *
                                   ((size_t)(window->height + BLOCK_HEIGHT - 1) / BLOCK_HEIGHT)
                             : 0;
}

static size_t count_blocks(const struct job *job) {
    const struct survey *survey = job->state;
    size_t count = 0;
    for (size_t i = 0; i < survey->count; i++)
        count += blocks_in(&survey->requests[i]);
    return count;
}

/* The request that a part belongs to. The part becomes a number among that request's blocks. */
static size_t owner(const struct survey *survey, size_t *part) {
    size_t index = 0;
    for (; *part >= blocks_in(&survey->requests[index]); index++)
        *part -= blocks_in(&survey->requests[index]);
    return index;
}

static bool measure(struct job *job, size_t part, struct worker *worker, struct piece *piece,
                    struct error *error) {
    struct file file = survey_file(job->state, owner(job->state, &part));
    const struct data *data = &file.request->data;
    int column = (int)(part % blocks_across(&file.window)) * BLOCK_WIDTH;
    int row = (int)(part / blocks_across(&file.window)) * BLOCK_HEIGHT;
    struct window block =
        window_part(&file.window, column, row, MIN(BLOCK_WIDTH, file.window.width - column),
                    MIN(BLOCK_HEIGHT, file.window.height - row));
    struct field field = data_field(data, &block);
    if (!raster_fill(&file.request->world, &field, worker, piece, error))
        return false;
    for (int band = 0; band < data->bands; band++)
        piece->bounds[band] =
            SIMD(samples_bounds, field.samples[data->layers[band]], window_samples(&block));
    return true;
}

static bool widen_ranges(struct job *job, size_t part, struct piece *piece, struct error *error) {
    (void)error;
    const struct survey *survey = job->state;
    size_t index = owner(survey, &part);
    for (int band = 0; band < survey->requests[index].data.bands; band++) {
        struct interval *range = &survey->findings[index].ranges[band];
        struct bounds seen = piece->bounds[band];
        range->min = part == 0 ? seen.lowest : MIN(range->min, seen.lowest);
        range->max = part == 0 ? seen.highest : MAX(range->max, seen.highest);
    }
    return true;
}

const struct phase survey_measure = {count_blocks, measure, widen_ranges};
