#include "engine/products/tileset.h"

#include "base/text.h"
#include "engine/raster.h"

/* Far more than any disk holds. It keeps the counts in range. */
#define TILES_MAX 1e10

/* Tiles go in bands this many wide, so that neighbours find their memos still there. */
enum { BAND = 16 };

struct tileset_product {
    struct product product;
    struct request request;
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

struct tile tileset_tile(const struct tileset *tileset, size_t index) {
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

static struct tileset_product *self_of(const struct product *product) {
    return CONTAINER_OF(product, struct tileset_product, product);
}

static size_t count_parts(const struct product *product) {
    return tileset_count(&self_of(product)->tileset);
}

static bool make_tile(struct product *product, size_t part, struct worker *worker,
                      struct piece *piece, struct error *error) {
    const struct request *request = &self_of(product)->request;
    struct frame frame;
    if (!frame_tile(&frame, &request->world, tileset_tile(&self_of(product)->tileset, part),
                    request->frame.window.width, error))
        return false;
    struct raster raster = {request, frame.window};
    return raster_make_strip(&raster, 0, worker, piece, error) &&
           raster_join(&raster, true, &(struct checksum){0}, piece, error);
}

static const struct phase tiling = {count_parts, make_tile, NULL};
static const struct phase *const phases[] = {&tiling, NULL};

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

struct product *tileset_prepare(struct tileset *tileset, const double *area, const char *suffix,
                                const struct policy *policy, struct args *args,
                                struct error *error) {
    struct tileset_product *self = product_allocate(sizeof *self, error);
    struct route route;
    char path[64] = "";
    text_append(path, sizeof path, "/v1/tiles/0/0/0%s", suffix);
    if (!self || !route_parse(&route, path, error) ||
        !request_read(&self->request, policy, &route, args, error) ||
        !set_area(tileset, area, &self->request.world, error)) {
        product_destroy(self ? &self->product : NULL);
        return NULL;
    }
    self->tileset = *tileset;
    self->product.phases = phases;
    self->product.requests = &self->request;
    self->product.request_count = 1;
    self->product.lane = LANE_BULK;
    return &self->product;
}
