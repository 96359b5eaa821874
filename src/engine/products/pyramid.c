#include "engine/products/pyramid.h"

#include "base/text.h"
#include "engine/raster.h"

/* Far more than any disk holds. It keeps the counts in range. */
#define TILES_MAX 1e10

/* Tiles go in bands this many wide, so that neighbours find their memos still there. */
enum { BAND = 16 };

struct pyramid_product {
    struct product product;
    struct request request;
    struct pyramid pyramid;
};

/* The tiles of one zoom that the area touches. */
struct level {
    int64_t x, y, columns, rows;
};

static struct level level_at(const struct pyramid *pyramid, int zoom) {
    double side = ldexp(pyramid->extent, -zoom);
    int64_t x = (int64_t)floor(pyramid->west / side), y = (int64_t)floor(pyramid->north / side);
    return (struct level){x, y, MAX((int64_t)ceil(pyramid->east / side) - x, 1),
                          MAX((int64_t)ceil(pyramid->south / side) - y, 1)};
}

static double count_tiles(const struct pyramid *pyramid) {
    double count = 0;
    for (int zoom = pyramid->first_zoom; zoom <= pyramid->last_zoom; zoom++)
        count += (double)level_at(pyramid, zoom).columns * (double)level_at(pyramid, zoom).rows;
    return count;
}

size_t pyramid_count(const struct pyramid *pyramid) {
    return (size_t)count_tiles(pyramid);
}

struct tile pyramid_tile(const struct pyramid *pyramid, size_t index) {
    int zoom = pyramid->first_zoom;
    int64_t rest = (int64_t)index;
    struct level level = level_at(pyramid, zoom);
    while (rest >= level.columns * level.rows) {
        rest -= level.columns * level.rows;
        level = level_at(pyramid, ++zoom);
    }
    int64_t band_start = rest / (BAND * level.rows) * BAND;
    int64_t band_width = MIN(BAND, level.columns - band_start);
    rest -= band_start * level.rows;
    return (struct tile){zoom, level.x + band_start + rest % band_width,
                         level.y + rest / band_width};
}

static struct pyramid_product *self_of(const struct product *product) {
    return CONTAINER_OF(product, struct pyramid_product, product);
}

static size_t count_parts(const struct product *product) {
    return pyramid_count(&self_of(product)->pyramid);
}

static bool make_tile(struct product *product, size_t part, struct worker *worker,
                      struct piece *piece, struct error *error) {
    const struct request *request = &self_of(product)->request;
    struct frame frame;
    if (!frame_tile(&frame, &request->world, pyramid_tile(&self_of(product)->pyramid, part),
                    request->frame.window.width, error))
        return false;
    struct raster raster = {request, frame.window};
    return raster_make_strip(&raster, 0, worker, piece, error) &&
           raster_join(&raster, true, &(struct checksum){0}, piece, error);
}

static const struct phase tiling = {count_parts, make_tile, NULL};
static const struct phase *const phases[] = {&tiling, NULL};

static bool set_area(struct pyramid *pyramid, const double *area, const struct world *world,
                     struct error *error) {
    pyramid->extent = world->extent;
    pyramid->west = area ? area[0] : 0;
    pyramid->north = area ? area[1] : 0;
    pyramid->east = area ? area[2] : world->extent;
    pyramid->south = area ? area[3] : world->extent;
    if (pyramid->last_zoom > world_deepest_zoom(world))
        return error_invalid(error, "zoom", "this world's zooms run from 0 to %d",
                             world_deepest_zoom(world));
    return count_tiles(pyramid) <= TILES_MAX ||
           error_invalid(error, "zoom", "that is %.3g tiles; give fewer zooms or a smaller --area",
                         count_tiles(pyramid));
}

struct product *pyramid_prepare(struct pyramid *pyramid, const double *area, const char *suffix,
                                const struct policy *policy, struct args *args,
                                struct error *error) {
    struct pyramid_product *self = product_allocate(sizeof *self, error);
    struct route route;
    char path[64] = "";
    text_append(path, sizeof path, "/v1/tiles/0/0/0%s", suffix);
    if (!self || !route_parse(&route, path, error) ||
        !request_read(&self->request, policy, &route, args, error) ||
        !set_area(pyramid, area, &self->request.world, error)) {
        product_destroy(self ? &self->product : NULL);
        return NULL;
    }
    self->pyramid = *pyramid;
    self->product.phases = phases;
    self->product.requests = &self->request;
    self->product.request_count = 1;
    self->product.lane = LANE_BULK;
    return &self->product;
}
