#include "routes/tiling.h"

#include <assert.h>

#include "encode/gzip.h"
#include "engine/job.h"

/* The plan for a run of a tiling's tiles. */
struct run {
    struct plan plan;
    const struct tiling *tiling;
    struct blob *skipped;
    size_t first, count;
};

static const struct run *run_of(const struct job *job) {
    return CONTAINER_OF(job->plan, const struct run, plan);
}

static size_t count_parts(const struct job *job) {
    return run_of(job)->count;
}

static bool add_address(struct blob **bytes, struct tile tile, struct error *error) {
    return blob_append(bytes, &tile, sizeof tile) || error_no_memory(error);
}

static bool gzip_tile(struct tile tile, struct piece *piece, struct error *error) {
    struct blob *plain = piece->bytes;
    piece->bytes = NULL;
    bool packed =
        add_address(&piece->bytes, tile, error) &&
        (gzip_pack(plain->bytes + sizeof tile, plain->size - sizeof tile, &piece->bytes) ||
         error_no_memory(error));
    blob_release(plain);
    return packed;
}

/* A tile goes with its address, so that one with no bytes cannot shift the rest. */
static bool make_tile(struct job *job, size_t part, struct worker *worker, struct piece *piece,
                      struct error *error) {
    const struct run *run = run_of(job);
    const struct tiling *tiling = run->tiling;
    struct tile tile = tileset_at(&tiling->tileset, run->skipped, run->first + part);
    struct file file = file_of(&tiling->request);
    struct placement placement;
    if (!placement_tile(&placement, &file.request->world, tile, file.window.width, error))
        return false;
    file.window = placement.window;
    if ((!piece->bytes && !add_address(&piece->bytes, tile, error)) ||
        !file_make_strip(&file, &tiling->cut, 0, worker, piece, error))
        return false;
    return piece->unfinished || (file_join(&file, true, &(struct checksum){0}, piece, error) &&
                                 (!tiling->gzips || gzip_tile(tile, piece, error)));
}

struct tile tiling_open(struct slice *slice) {
    struct tile tile;
    assert(slice->size >= sizeof tile);
    memcpy(&tile, slice_bytes(*slice), sizeof tile);
    slice->offset += sizeof tile;
    slice->size -= sizeof tile;
    return tile;
}

static void clear(struct plan *plan) {
    blob_release(CONTAINER_OF(plan, struct run, plan)->skipped);
}

static const struct phase making = {count_parts, make_tile, NULL};
static const struct plan_type type = {sizeof(struct run), clear, PHASES(&making)};

static bool lay_out(struct tiling *tiling, struct error *error) {
    struct file file = file_of(&tiling->request);
    if (!file.request->output->cut(&file, &tiling->cut))
        return error_no_memory(error);
    assert(cut_strips(&tiling->cut) == 1);
    return true;
}

bool tiling_read(struct tiling *tiling, const struct tile_area *area, const struct target *target,
                 const struct policy *policy, struct args *args, struct error *error) {
    return files_read_request(&tiling->request, policy, target, args, error) &&
           tileset_place(&tiling->tileset, area, &tiling->request.world, error) &&
           lay_out(tiling, error);
}

void tiling_clear(struct tiling *tiling) {
    request_clear(&tiling->request);
}

const struct plan *tiling_plan(const struct tiling *tiling, struct blob *skipped, size_t first,
                               size_t count, struct error *error) {
    struct run *run = plan_create(&type, error);
    if (!run)
        return NULL;
    run->tiling = tiling;
    run->skipped = skipped ? blob_retain(skipped) : NULL;
    run->first = first;
    run->count = count;
    struct plan *plan = &run->plan;
    plan->media_type = tiling->request.format->media_type;
    plan->draws = tiling->request.output->draws;
    plan->piece_size = tiling->cut.piece_size;
    return plan_finish(plan, true);
}
