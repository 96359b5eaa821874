#include "routes/tileset.h"

#include <assert.h>

#include "engine/job.h"

/* Far more than any disk holds. It keeps the counts in range. */
#define TILES_MAX 1e10

/* Tiles go in bands this many wide, so that neighbours find their memos still there. */
enum { BAND = 16 };

struct tiling {
    struct plan plan;
    struct request request;
    struct cut cut;
    struct tileset tileset;
};

/* The tiles of one zoom that the area touches. */
struct level {
    int64_t x, y, columns, rows;
};

static struct level level_at(const struct tileset *tileset, int zoom) {
    double side = ldexp(tileset->extent, -zoom);
    int64_t x = (int64_t)floor(tileset->west / side), y = (int64_t)floor(tileset->north / side);
    return (struct level){x, y, MAX((int64_t)ceil(tileset->east / side) - x, 1),
                          MAX((int64_t)ceil(tileset->south / side) - y, 1)};
}

static double count_tiles(const struct tileset *tileset) {
    double count = 0;
    for (int zoom = tileset->first_zoom; zoom <= tileset->last_zoom; zoom++)
        count += (double)level_at(tileset, zoom).columns * (double)level_at(tileset, zoom).rows;
    return count;
}

size_t tileset_count(const struct tileset *tileset) {
    return (size_t)count_tiles(tileset);
}

static struct tile tile_at(const struct tileset *tileset, size_t index) {
    int zoom = tileset->first_zoom;
    int64_t rest = (int64_t)index;
    struct level level = level_at(tileset, zoom);
    while (rest >= level.columns * level.rows) {
        rest -= level.columns * level.rows;
        level = level_at(tileset, ++zoom);
    }
    int64_t band_start = rest / (BAND * level.rows) * BAND;
    int64_t band_width = MIN(BAND, level.columns - band_start);
    rest -= band_start * level.rows;
    return (struct tile){zoom, level.x + band_start + rest % band_width,
                         level.y + rest / band_width};
}

static const struct tiling *tiling_of(const struct plan *plan) {
    return CONTAINER_OF(plan, const struct tiling, plan);
}

static size_t count_parts(const struct job *job) {
    return tileset_count(&tiling_of(job->plan)->tileset);
}

/* A tile goes with its address, so that one with no bytes cannot shift the rest. */
static bool make_tile(struct job *job, size_t part, struct worker *worker, struct piece *piece,
                      struct error *error) {
    const struct tiling *tiling = tiling_of(job->plan);
    struct tile tile = tile_at(&tiling->tileset, part);
    struct file file = file_of(&tiling->request);
    struct placement placement;
    if (!placement_tile(&placement, &file.request->world, tile, file.window.width, error))
        return false;
    file.window = placement.window;
    return (piece->bytes || blob_append(&piece->bytes, &tile, sizeof tile) ||
            error_no_memory(error)) &&
           file_make_strip(&file, &tiling->cut, 0, worker, piece, error) &&
           (piece->unfinished || file_join(&file, true, &(struct checksum){0}, piece, error));
}

struct tile tileset_open(struct slice *slice) {
    struct tile tile;
    assert(slice->size >= sizeof tile);
    memcpy(&tile, slice_bytes(*slice), sizeof tile);
    slice->offset += sizeof tile;
    slice->size -= sizeof tile;
    return tile;
}

static void clear(struct plan *plan) {
    request_clear(&CONTAINER_OF(plan, struct tiling, plan)->request);
}

static const struct phase making = {count_parts, make_tile, NULL};
static const struct plan_type type = {sizeof(struct tiling), clear, PHASES(&making)};

static bool set_area(struct tileset *tileset, const double *area, const struct world *world,
                     struct error *error) {
    tileset->extent = world->extent;
    tileset->west = area ? area[0] : 0;
    tileset->north = area ? area[1] : 0;
    tileset->east = area ? area[2] : world->extent;
    tileset->south = area ? area[3] : world->extent;
    if (tileset->last_zoom > world_deepest_zoom(world))
        return error_invalid(error, "zoom", "this world's zooms run from 0 to %d",
                             world_deepest_zoom(world));
    return count_tiles(tileset) <= TILES_MAX ||
           error_invalid(error, "zoom", "that is %.3g tiles; give fewer zooms or a smaller --area",
                         count_tiles(tileset));
}

static bool lay_out(struct tiling *tiling, struct error *error) {
    struct plan *plan = &tiling->plan;
    struct file file = file_of(&tiling->request);
    if (!file.request->output->cut(&file, &tiling->cut))
        return error_no_memory(error);
    assert(cut_strips(&tiling->cut) == 1);
    plan->media_type = file.request->format->media_type;
    plan->draws = file.request->output->draws;
    plan->piece_size = tiling->cut.piece_size;
    return true;
}

const struct plan *tileset_plan(struct tileset *tileset, const double *area,
                                const struct target *target, const struct policy *policy,
                                struct args *args, struct error *error) {
    struct tiling *tiling = plan_create(&type, error);
    if (!tiling)
        return NULL;
    bool read = files_read_request(&tiling->request, policy, target, args, error) &&
                set_area(tileset, area, &tiling->request.world, error);
    tiling->tileset = *tileset;
    return plan_finish(&tiling->plan, read && lay_out(tiling, error));
}

const struct request *tileset_request(const struct plan *plan) {
    assert(plan->type == &type);
    return &tiling_of(plan)->request;
}
