#include "routes/tileset.h"

#include <assert.h>
#include <stdlib.h>

#include "encode/gzip.h"
#include "engine/job.h"
#include "terrain/planet/latitude.h"

/* Far more than any disk holds. It keeps the counts in range. */
#define TILES_MAX 1e10

/* Tiles go in bands this many wide, so that neighbours find their memos still there. */
enum { BAND = 16 };

/* The plan for a run of a tiling's tiles. */
struct run {
    struct plan plan;
    const struct tiling *tiling;
    struct blob *skipped;
    size_t first, count;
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

bool tileset_find(const struct tileset *tileset, struct tile tile, size_t *index) {
    if (tile.zoom < tileset->first_zoom || tile.zoom > tileset->last_zoom)
        return false;
    struct level level = level_at(tileset, (int)tile.zoom);
    if (tile.x < level.x || tile.x >= level.x + level.columns || tile.y < level.y ||
        tile.y >= level.y + level.rows)
        return false;
    struct tileset above = *tileset;
    above.last_zoom = (int)tile.zoom - 1;
    int64_t column = tile.x - level.x, band_start = column / BAND * BAND;
    int64_t band_width = MIN(BAND, level.columns - band_start);
    *index = tileset_count(&above) +
             (size_t)(band_start * level.rows + (tile.y - level.y) * band_width + column % BAND);
    return true;
}

/* The index of the tile that has `rank` others before it that are not skipped. */
static size_t index_at(const struct blob *skipped, size_t rank) {
    size_t low = 0, high = tileset_listed(skipped);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (((const size_t *)skipped->bytes)[middle] - middle <= rank)
            low = middle + 1;
        else
            high = middle;
    }
    return rank + low;
}

static int compare_indexes(const void *one, const void *other) {
    size_t a = *(const size_t *)one, b = *(const size_t *)other;
    return (a > b) - (a < b);
}

void tileset_sort(struct blob *list) {
    size_t count = tileset_listed(list), kept = 1;
    if (count == 0)
        return;
    size_t *indexes = (size_t *)list->bytes;
    qsort(indexes, count, sizeof *indexes, compare_indexes);
    for (size_t i = 1; i < count; i++)
        if (indexes[i] != indexes[kept - 1])
            indexes[kept++] = indexes[i];
    list->size = kept * sizeof *indexes;
}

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
    struct tile tile = tile_at(&tiling->tileset, index_at(run->skipped, run->first + part));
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

struct tile tileset_open(struct slice *slice) {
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

/* Rounded, so that bounds on the edge of a tile do not take in the next. */
static double side_of(const struct tile_area *area, int side, double extent) {
    double given = area->sides[side];
    if (!area->in_degrees)
        return given;
    double share =
        side % 2 ? latitude_south(CLAMP(given, -LATITUDE_MAX, LATITUDE_MAX)) : 0.5 + given / 360;
    return round(CLAMP(share, 0.0, 1.0) * 0x1p32) / 0x1p32 * extent;
}

static bool set_area(struct tileset *tileset, const struct tile_area *area,
                     const struct world *world, struct error *error) {
    tileset->extent = world->extent;
    tileset->west = side_of(area, 0, world->extent);
    tileset->north = side_of(area, 1, world->extent);
    tileset->east = side_of(area, 2, world->extent);
    tileset->south = side_of(area, 3, world->extent);
    if (tileset->west >= tileset->east || tileset->north >= tileset->south)
        return error_invalid(error, "bounds",
                             "--bounds holds none of the map, which ends at latitude %.2f",
                             LATITUDE_MAX);
    if (tileset->last_zoom > world_deepest_zoom(world))
        return error_invalid(error, "zoom", "this world's zooms run from 0 to %d",
                             world_deepest_zoom(world));
    return count_tiles(tileset) <= TILES_MAX ||
           error_invalid(error, "zoom", "that is %.3g tiles; give fewer zooms or a smaller --area",
                         count_tiles(tileset));
}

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
           set_area(&tiling->tileset, area, &tiling->request.world, error) &&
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
