#include "routes/single.h"

#include "routes/estimate.h"
#include "routes/survey.h"

struct single {
    struct plan plan;
    struct request request;
    struct cut cut;
};

struct single_state {
    struct survey survey;
    struct checksum checksum;
};

struct row_span {
    int first, end;
};

static const struct single *single_of(const struct job *job) {
    return CONTAINER_OF(job->plan, const struct single, plan);
}

/* Where a row starts in a file of known size. Row 0 comes with the header. */
static int64_t row_offset(const struct cut *cut, int row) {
    return row == 0 ? 0 : cut->size - (cut->rows - row) * (int64_t)cut->row_size;
}

static int row_holding(const struct cut *cut, int64_t offset) {
    return (int)MAX(cut->rows - 1 - (cut->size - 1 - offset) / (int64_t)cut->row_size, 0);
}

static struct row_span wanted_rows(const struct job *job) {
    const struct cut *cut = &single_of(job)->cut;
    if (!job->plan->has_parts)
        return (struct row_span){0, cut->rows};
    if (job->wanted.first == job->wanted.end)
        return (struct row_span){0, 0};
    return (struct row_span){row_holding(cut, job->wanted.first),
                             row_holding(cut, job->wanted.end - 1) + 1};
}

/* Even with no rows wanted there is one part, whose join completes the facts. */
static size_t count_strips(const struct job *job) {
    struct row_span rows = wanted_rows(job);
    int strip_rows = single_of(job)->cut.strip_rows;
    return (size_t)MAX((rows.end - rows.first + strip_rows - 1) / strip_rows, 1);
}

static struct row_span rows_of(const struct job *job, size_t strip) {
    struct row_span rows = wanted_rows(job);
    int strip_rows = single_of(job)->cut.strip_rows;
    rows.first += (int)strip * strip_rows;
    return (struct row_span){rows.first, MIN(rows.first + strip_rows, rows.end)};
}

static bool make_strip(struct job *job, size_t part, struct worker *worker, struct piece *piece,
                       struct error *error) {
    struct file file = survey_file(job->state, 0);
    struct row_span rows = rows_of(job, part);
    struct rows strip = {&file, &single_of(job)->cut, rows.first, rows.end - rows.first};
    return strip.count == 0 || file.request->output->make(&strip, worker, piece, error);
}

/* Cuts away what lies outside the wanted bytes, from a strip that starts at `offset`. */
static void trim(struct byte_span wanted, int64_t offset, struct blob *bytes) {
    size_t skip = (size_t)MAX(wanted.first - offset, 0);
    bytes->size = MIN(bytes->size, (size_t)(wanted.end - offset)) - skip;
    if (skip > 0)
        memmove(bytes->bytes, bytes->bytes + skip, bytes->size);
}

static bool join_strip(struct job *job, size_t part, struct piece *piece, struct error *error) {
    struct single_state *state = job->state;
    const struct cut *cut = &single_of(job)->cut;
    struct file file = survey_file(&state->survey, 0);
    struct row_span rows = rows_of(job, part);
    job->heading.facts = file_facts(&file);
    if (rows.first == rows.end)
        job->results = 0;
    else if (job->plan->has_parts)
        trim(job->wanted, row_offset(cut, rows.first), piece->bytes);
    return file_join(&file, rows.end == cut->rows, &state->checksum, piece, error);
}

static void clear(struct plan *plan) {
    request_clear(&CONTAINER_OF(plan, struct single, plan)->request);
}

static bool begin(struct job *job) {
    return survey_begin(job, &single_of(job)->request, 1);
}

static const struct phase encode = {count_strips, make_strip, join_strip};
static const struct plan_type type = {
    sizeof(struct single),       clear, PHASES(&survey_locate, &survey_measure, &encode),
    sizeof(struct single_state), begin, survey_end};

/* The range that was asked for may be needed, to match other files. */
static void warn_of_terraces(struct plan *plan, const struct request *request) {
    const struct data *data = &request->data;
    if (!request->tile_size && !data->fit && !value_given(&data->settings.values[DATA_RANGE]) &&
        request->placement.window.spacing < data_finest_spacing(data))
        snprintf(plan->warning, sizeof plan->warning,
                 "its heights are in steps of %.2g m, so gentle ground shows terraces; give %s",
                 packing_step(data->packing, data->ranges[0]),
                 data->packing->for_web_maps ? ".f32" : "range=fit, or use .f32");
}

static bool lay_out(struct single *single, const struct policy *policy, struct error *error) {
    struct plan *plan = &single->plan;
    const struct request *request = &single->request;
    const struct cut *cut = &single->cut;
    struct file file = file_of(request);
    if (!request->output->cut(&file, &single->cut))
        return error_no_memory(error);
    plan->media_type = request->format->media_type;
    warn_of_terraces(plan, request);
    plan->size = cut->size;
    plan->has_parts = cut->size != SIZE_UNKNOWN;
    plan->is_cacheable = true;
    plan->always_whole = request->tile_size;
    plan->total_size = plan->has_parts ? (size_t)cut->size : cut->row_size * (size_t)cut->rows;
    plan->piece_size = cut->piece_size + plan->total_size - cut->row_size * (size_t)cut->rows;
    plan->draws = request->output->draws;

    struct key_draft key;
    key_begin(&key, "file");
    files_add_to_key(request, policy->renderer, &key);
    /* Where the strips end changes how they compress. */
    key_add_integer(&key, plan->has_parts ? 0 : cut->strip_rows);
    plan->key = key_finish(&key);
    return true;
}

static bool check_work(struct single *single, const struct policy *policy, struct error *error) {
    const struct request *request = &single->request;
    struct estimate estimate = {0};
    estimate_add_files(&estimate, request, &single->cut, 1);
    single->plan.seconds = estimate.fill;
    single->plan.setup = estimate.setup;
    if (request->tile_size)
        return estimate_check(&estimate, policy, "size", "size, or the terrain's detail", error);
    return estimate_check(&estimate, policy, "width", "width or height", error);
}

static const struct plan *single_plan(const struct call *call, struct error *error) {
    struct single *single = plan_create(&type, error);
    return !single ? NULL
                   : plan_finish(&single->plan,
                                 files_read_request(&single->request, call->policy,
                                                    &call->path.target, call->args, error) &&
                                     lay_out(single, call->policy, error) &&
                                     check_work(single, call->policy, error));
}

unsigned single_tile_contents(void) {
    unsigned contents = 0;
    for (size_t i = 0; output_at(i); i++)
        contents |= output_at(i)->in_tiles;
    return contents;
}

size_t single_route_count(void) {
    size_t outputs = 0;
    while (output_at(outputs))
        outputs++;
    return 1 + outputs;
}

struct route single_route_at(size_t index) {
    if (index == 0)
        return (struct route){TILES_PREFIX "{z}/{x}/{y}",
                              "One tile. Add @2x after y for twice the pixels.",
                              "tile",
                              TILE_GROUPS,
                              .contents = single_tile_contents(),
                              .is_tile = true,
                              .plan = single_plan};
    const struct output *output = output_at(index - 1);
    if (!output)
        return (struct route){NULL};
    return (struct route){output->path,
                          output->description,
                          output->name,
                          GROUPS_COMMON | output->groups |
                              (output->content & CONTENT_PIXELS ? GROUP_QUALITY : 0),
                          .contents = output->content,
                          .extension = output->extension,
                          .output = output,
                          .plan = single_plan};
}
