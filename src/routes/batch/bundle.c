#include "routes/batch/bundle.h"

#include <stdlib.h>

#include "base/json.h"
#include "base/version.h"

enum { BYTES_TO_DESCRIBE_A_FILE = 6144, FILES_DESCRIBED_QUICKLY = 256 };

static const struct bundle *bundle_of(const struct job *job) {
    return CONTAINER_OF(job->plan, const struct bundle, plan);
}

static int compare_strip(const void *key, const void *item) {
    const struct batch_file *listed = item;
    size_t strip = *(const size_t *)key;
    return strip < listed->first_strip ? -1
                                       : strip >= listed->first_strip + cut_strips(&listed->cut);
}

static const struct batch_file *file_holding(const struct contents *contents, size_t strip) {
    return bsearch(&strip, contents->files, contents->file_count, sizeof *contents->files,
                   compare_strip);
}

static struct file surveyed(const struct job *job, const struct batch_file *listed) {
    struct file file = survey_file(job->state, listed->name.entry);
    file.window =
        window_part(&file.window, listed->column, listed->row, listed->width, listed->height);
    return file;
}

struct blob *bundle_manifest(const struct job *job) {
    const struct contents *contents = &bundle_of(job)->contents;
    json_t *files = json_array();
    for (const struct batch_file *listed = contents->files;
         listed < contents->files + contents->file_count; listed++) {
        struct file file = surveyed(job, listed);
        json_t *entry = json_pack("{ss ss}", "name", listed->name.text, "path", listed->path);
        recipe_describe(&file, &entry);
        json_push(&files, entry);
    }
    return json_write(json_pack("{ss so}", "version", TERRAIND_VERSION, "files", files),
                      JSON_INDENT(2));
}

static size_t count_parts(const struct job *job) {
    return bundle_of(job)->contents.strip_count + bundle_of(job)->note_count;
}

static bool make_part(struct job *job, size_t part, struct worker *worker, struct piece *piece,
                      struct error *error) {
    const struct contents *contents = &bundle_of(job)->contents;
    if (part >= contents->strip_count && contents->file_count > FILES_DESCRIBED_QUICKLY &&
        !piece_may_take_long(piece))
        return true;
    if (part >= contents->strip_count)
        return (piece->bytes = bundle_of(job)->notes[part - contents->strip_count].write(job)) ||
               error_no_memory(error);
    const struct batch_file *listed = file_holding(contents, part);
    struct file file = surveyed(job, listed);
    return file_make_strip(&file, &listed->cut, part - listed->first_strip, worker, piece, error);
}

static bool add_whole_file(struct archiver *archiver, const char *name, const struct blob *bytes,
                           struct blob **out) {
    return archiver_begin_file(archiver, name, bytes->size, out) &&
           archiver_write(archiver, bytes, out);
}

static bool add_strip(struct job *job, size_t part, struct piece *piece, struct blob **out,
                      struct error *error) {
    struct bundle_state *state = job->state;
    const struct batch_file *listed = file_holding(&bundle_of(job)->contents, part);
    struct file file = surveyed(job, listed);
    bool first = part == listed->first_strip,
         last = part + 1 == listed->first_strip + cut_strips(&listed->cut);
    if (first)
        state->checksum = (struct checksum){0};
    if (!file_join(&file, last, &state->checksum, piece, error))
        return false;
    if (listed->cut.size != SIZE_UNKNOWN)
        return (!first || archiver_begin_file(state->archiver, listed->name.text,
                                              (size_t)listed->cut.size, out)) &&
               archiver_write(state->archiver, piece->bytes, out);

    if (bundle_of(job)->format->streams)
        return (!first ||
                archiver_begin_file(state->archiver, listed->name.text, ARCHIVE_ANY_SIZE, out)) &&
               archiver_write(state->archiver, piece->bytes, out) &&
               (!last || archiver_end_file(state->archiver, out));
    bool added = blob_append(&state->held, piece->bytes->bytes, piece->bytes->size) &&
                 (!last || add_whole_file(state->archiver, listed->name.text, state->held, out));
    if (last) {
        blob_release(state->held);
        state->held = NULL;
    }
    return added;
}

static bool join_part(struct job *job, size_t part, struct piece *piece, struct error *error) {
    struct archiver *archiver = ((struct bundle_state *)job->state)->archiver;
    struct blob *out = NULL;
    const struct bundle *bundle = bundle_of(job);
    size_t strips = bundle->contents.strip_count;
    bool added = (part < strips ? add_strip(job, part, piece, &out, error)
                                : add_whole_file(archiver, bundle->notes[part - strips].name,
                                                 piece->bytes, &out)) &&
                 (part + 1 < count_parts(job) || archiver_finish(archiver, &out));
    blob_release(piece->bytes);
    piece->bytes = out;
    return added || error_no_memory(error);
}

void bundle_clear(struct plan *plan) {
    contents_clear(&CONTAINER_OF(plan, struct bundle, plan)->contents);
}

bool bundle_begin(struct job *job) {
    const struct bundle *bundle = bundle_of(job);
    struct bundle_state *state = job->state;
    state->archiver = bundle->format->create_archiver();
    return state->archiver &&
           survey_begin(job, bundle->contents.requests, bundle->contents.request_count);
}

void bundle_end(struct job *job) {
    struct bundle_state *state = job->state;
    archiver_destroy(state->archiver);
    blob_release(state->held);
    survey_end(job);
}

const struct phase bundle_archive = {count_parts, make_part, join_part};

static void add_needs(struct bundle *bundle, const struct request *request, const struct cut *cut) {
    struct plan *plan = &bundle->plan;
    plan->piece_size = MAX(plan->piece_size, cut->piece_size);
    plan->total_size += cut->row_size * (size_t)cut->rows;
    if (cut->size == SIZE_UNKNOWN && !bundle->format->streams)
        plan->held_size = MAX(plan->held_size, 2 * cut->row_size * (size_t)cut->rows);
    plan->draws |= request->output->draws;
}

void bundle_lay_out(struct bundle *bundle, const char *kind, const struct policy *policy) {
    struct plan *plan = &bundle->plan;
    const struct contents *contents = &bundle->contents;
    plan->media_type = bundle->format->media_type;
    plan->seconds = contents->seconds;
    plan->setup = contents->setup;
    plan->total_size = contents->file_count * BYTES_TO_DESCRIBE_A_FILE;
    plan->results = contents->file_count;
    struct key_draft key;
    key_begin(&key, "bundle " TERRAIND_VERSION);
    key_add_text(&key, kind);
    key_add_text(&key, bundle->format->extension);
    for (const struct batch_file *listed = contents->files;
         listed < contents->files + contents->file_count; listed++) {
        const struct request *request = &contents->requests[listed->name.entry];
        add_needs(bundle, request, &listed->cut);
        key_add_text(&key, listed->name.text);
        key_add_text(&key, listed->path);
        key_add_integer(&key, listed->width);
        key_add_integer(&key, listed->height);
        files_add_to_key(request, policy->renderer, &key);
    }
    plan->key = key_finish(&key);
    plan->held_size +=
        contents->request_count * (sizeof(struct request) + sizeof(struct findings)) +
        contents->file_count * (sizeof(struct batch_file) + BYTES_TO_DESCRIBE_A_FILE);
}
