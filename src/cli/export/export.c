/* `terraind export`: a pyramid of tiles, in one file or in a folder. */
#include "base/log.h"
#include "base/text.h"
#include "cli/export/forecast.h"
#include "cli/export/progress.h"
#include "cli/signals.h"

struct exporting {
    struct order order;
    struct destination destination;
    struct local local;
    struct sample sample;
    struct blob *skipped; /* borrowed: the list of tiles that need no making */
    size_t count;         /* of the others */
    struct progress progress;
};

static bool store_tile(struct exporting *job, struct slice bytes, struct error *error) {
    struct tile tile = tiling_open(&bytes);
    return job->order.kind->put(job->destination.store, tile, bytes, error);
}

static bool take_tile(void *context, struct slice bytes, struct error *error) {
    struct exporting *job = context;
    progress_step(&job->progress);
    return store_tile(job, bytes, error);
}

/* Makes a list of the tiles that are then left to skip. */
static bool store_sample(struct exporting *job, struct blob **skipped, struct error *error) {
    if (job->skipped && !blob_append(skipped, job->skipped->bytes, job->skipped->size))
        return error_no_memory(error);
    for (size_t i = 0; i < job->sample.count; i++) {
        struct slice bytes = job->sample.tiles[i];
        size_t index = 0;
        if (!store_tile(job, bytes, error))
            return false;
        tileset_find(&job->order.tiling.tileset, tiling_open(&bytes), &index);
        if (!blob_append(skipped, &index, sizeof index))
            return error_no_memory(error);
    }
    sample_clear(&job->sample);
    tileset_sort(*skipped);
    return true;
}

static bool make_rest(struct exporting *job, struct blob *skipped, struct error *error) {
    size_t count = tileset_lacking(&job->order.tiling.tileset, skipped);
    if (count == 0)
        return true;
    const struct plan *plan = tiling_plan(&job->order.tiling, skipped, 0, count, error);
    job->progress = progress_start(job->count - count, job->count);
    bool made = plan && local_run(&job->local, plan, take_tile, job, error);
    progress_end(&job->progress);
    plan_release(plan);
    return made;
}

static bool write_tiles(struct exporting *job, struct error *error) {
    struct destination *destination = &job->destination;
    if (!destination_begin(destination, error))
        return false;
    struct blob *skipped = NULL;
    bool done = store_sample(job, &skipped, error) && make_rest(job, skipped, error) &&
                destination_finish(destination, error);
    blob_release(skipped);
    if (done)
        log_line("wrote %zu tile%s to %s", job->count, job->count == 1 ? "" : "s",
                 quote(job->order.output).text);
    else
        log_line("the finished tiles are kept in %s; to go on, run the same command with --resume",
                 quote(destination->store->names[destination->slot].text).text);
    return done;
}

static bool look_ahead(struct exporting *job, struct error *error) {
    const struct order *order = &job->order;
    job->skipped = order->resume ? job->destination.held : NULL;
    job->count = tileset_lacking(&order->tiling.tileset, job->skipped);
    signals_hold();
    return (job->count == 0 ||
            (local_open(&job->local, order->options, order->tiling.request.output->draws, error) &&
             sample_take(&job->sample, &job->local, order, job->skipped, error))) &&
           forecast(&job->destination, &job->sample, job->count, error);
}

static bool run_export(struct invocation *invocation, struct error *error) {
    struct exporting job = {0};
    bool done = order_read(&job.order, invocation, error) &&
                destination_open(&job.destination, &job.order, error) && look_ahead(&job, error) &&
                (job.order.dry_run || write_tiles(&job, error));
    destination_close(&job.destination);
    sample_clear(&job.sample);
    local_close(&job.local);
    order_clear(&job.order);
    return done;
}

const struct command export_command = {
    .name = "export",
    .usage = "export --zoom A-B -o OUTPUT [NAME=VALUE...]",
    .summary = "Writes a pyramid of tiles, with no server.",
    .flags = PARAM_TABLE(order_flags),
    .run = run_export,
};
