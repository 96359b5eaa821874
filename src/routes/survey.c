#include "routes/survey.h"

#include <stdlib.h>

#include "base/clock.h"
#include "engine/worker.h"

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

static size_t count_open(const struct job *job) {
    const struct survey *survey = job->state;
    for (size_t i = 0; i < survey->count; i++)
        if (survey->requests[i].placement.landmark != LANDMARK_NONE || survey->requests[i].data.fit)
            return survey->count;
    return 0;
}

static struct key fit_key(const struct request *request, const struct window *window) {
    struct key_draft key;
    key_begin(&key, "fit");
    key_add_key(&key, &request->world.key);
    key_add_bytes(&key, window, sizeof *window);
    key_add_bytes(&key, request->data.layers,
                  (size_t)request->data.bands * sizeof *request->data.layers);
    key_add_integer(&key, request->data.flat_sea);
    return key_finish(&key);
}

static size_t fit_size(const struct request *request) {
    return (size_t)request->data.bands * sizeof(struct interval);
}

static void plan_fit(const struct request *request, struct findings *found,
                     struct memo_store *memos) {
    struct key key = fit_key(request, &found->window);
    if (!request->data.fit || memo_recall(memos, &key, found->ranges, fit_size(request)))
        return;
    found->blocks =
        blocks_for(&found->window, output_cost(request, &found->window), output_cost, request);
    found->block_count = blocks_count(&found->blocks, found->window.width, found->window.height);
}

static bool locate(struct job *job, size_t part, struct worker *worker, struct piece *piece,
                   struct error *error) {
    const struct survey *survey = job->state;
    const struct request *request = &survey->requests[part];
    struct findings *found = &survey->findings[part];
    double start = clock_seconds();
    if (request->placement.landmark != LANDMARK_NONE) {
        if (!landmark_find(&request->world, request->placement.landmark,
                           placement_nth(&request->placement), &worker->workspace, &found->centre,
                           error))
            return false;
        found->window = placement_around(&request->placement, found->centre);
        piece->seconds[STAGE_TERRAIN] = clock_lap(&start);
    }
    plan_fit(request, found, job->memos);
    return true;
}

static bool number_blocks(struct job *job, size_t part, struct piece *piece, struct error *error) {
    (void)piece, (void)error;
    struct findings *found = &((struct survey *)job->state)->findings[part];
    found->first_block = part == 0 ? 0 : found[-1].first_block + found[-1].block_count;
    return true;
}

const struct phase survey_locate = {count_open, locate, number_blocks};

static size_t count_blocks(const struct job *job) {
    const struct survey *survey = job->state;
    const struct findings *last = &survey->findings[survey->count - 1];
    return last->first_block + last->block_count;
}

static int compare_block(const void *key, const void *item) {
    const struct findings *found = item;
    size_t block = *(const size_t *)key;
    return block < found->first_block ? -1 : block >= found->first_block + found->block_count;
}

static struct findings *findings_holding(const struct survey *survey, size_t block) {
    return bsearch(&block, survey->findings, survey->count, sizeof *survey->findings,
                   compare_block);
}

static bool measure(struct job *job, size_t part, struct worker *worker, struct piece *piece,
                    struct error *error) {
    const struct survey *survey = job->state;
    const struct findings *found = findings_holding(survey, part);
    const struct request *request = &survey->requests[found - survey->findings];
    if (found->blocks.are_long && !piece_may_take_long(piece))
        return true;
    struct window block =
        block_window(&found->window, blocks_at(&found->blocks, found->window.width,
                                               found->window.height, part - found->first_block));
    struct field field = data_field(&request->data, &block);
    field.is_one_of_many = found->block_count > 1;
    if (!worker_fill(worker, &request->world, &field, piece, error))
        return false;
    for (int band = 0; band < request->data.bands; band++)
        piece->bounds[band] =
            SIMD(samples_bounds, field.samples[request->data.layers[band]], window_samples(&block));
    return true;
}

static bool widen_ranges(struct job *job, size_t part, struct piece *piece, struct error *error) {
    (void)error;
    const struct survey *survey = job->state;
    struct findings *found = findings_holding(survey, part);
    const struct request *request = &survey->requests[found - survey->findings];
    bool is_first = part == found->first_block;
    for (int band = 0; band < request->data.bands; band++) {
        struct interval *range = &found->ranges[band];
        struct bounds seen = piece->bounds[band];
        range->min = is_first ? seen.lowest : MIN(range->min, seen.lowest);
        range->max = is_first ? seen.highest : MAX(range->max, seen.highest);
    }
    if (part + 1 == found->first_block + found->block_count) {
        struct key key = fit_key(request, &found->window);
        memo_keep(job->memos, &key, found->ranges, fit_size(request));
    }
    return true;
}

const struct phase survey_measure = {count_blocks, measure, widen_ranges};
