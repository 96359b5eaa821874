/* One tile, heightmap or image, or any range of its bytes. */
#include <string.h>

#include "engine/estimate.h"
#include "engine/products/products.h"
#include "engine/raster.h"
#include "engine/survey.h"

/* Holds R16 of 2049², and an RGB picture of 1920×1080. Anything larger streams. */
#define LARGEST_CACHED (9 * MIB)

struct single {
    struct product product;
    struct request request;
    int strip_rows;
    struct checksum checksum;
};

struct rows {
    int first, end;
};

static struct single *single_of(const struct product *product) {
    return CONTAINER_OF(product, struct single, product);
}

/* Where a row starts in a file of known size. Row 0 comes with the header. */
static int64_t row_offset(const struct single *single, int row) {
    struct raster raster = raster_of(&single->request);
    int64_t row_size = (int64_t)raster_row_size(&raster);
    return row == 0 ? 0 : single->product.size - (raster.window.height - row) * row_size;
}

static int row_holding(const struct single *single, int64_t offset) {
    struct raster raster = raster_of(&single->request);
    int64_t from_end = (single->product.size - 1 - offset) / (int64_t)raster_row_size(&raster);
    return (int)MAX(raster.window.height - 1 - from_end, 0);
}

static struct rows wanted_rows(const struct single *single) {
    const struct product *product = &single->product;
    if (!product->has_parts)
        return (struct rows){0, single->request.frame.window.height};
    if (product->first == product->end)
        return (struct rows){0, 0};
    return (struct rows){row_holding(single, product->first),
                         row_holding(single, product->end - 1) + 1};
}

/* Even with no rows wanted there is one part, whose join completes the facts. */
static size_t count_strips(const struct product *product) {
    const struct single *single = single_of(product);
    struct rows rows = wanted_rows(single);
    return (size_t)MAX((rows.end - rows.first + single->strip_rows - 1) / single->strip_rows, 1);
}

static struct rows rows_of(const struct single *single, size_t strip) {
    struct rows rows = wanted_rows(single);
    rows.first += (int)strip * single->strip_rows;
    return (struct rows){rows.first, MIN(rows.first + single->strip_rows, rows.end)};
}

static bool make_strip(struct product *product, size_t part, struct worker *worker,
                       struct piece *piece, struct error *error) {
    struct raster raster = raster_of(&single_of(product)->request);
    struct rows rows = rows_of(single_of(product), part);
    return rows.first == rows.end ||
           raster_make(&raster, rows.first, rows.end - rows.first, worker, piece, error);
}

/* Cuts away what lies outside the wanted bytes, from a strip that starts at `offset`. */
static void trim(const struct product *product, int64_t offset, struct blob *bytes) {
    size_t skip = (size_t)MAX(product->first - offset, 0);
    bytes->size = MIN(bytes->size, (size_t)(product->end - offset)) - skip;
    if (skip > 0)
        memmove(bytes->bytes, bytes->bytes + skip, bytes->size);
}

static bool join_strip(struct product *product, size_t part, struct piece *piece,
                       struct error *error) {
    struct single *single = single_of(product);
    const struct request *request = &single->request;
    struct raster raster = raster_of(request);
    struct rows rows = rows_of(single, part);
    if (!request_is_picture(request))
        product->facts = (struct facts){raster.window, request->data.min, request->data.max};
    if (rows.first == rows.end)
        product->results = 0;
    else if (product->has_parts)
        trim(product, row_offset(single, rows.first), piece->bytes);
    return raster_join(&raster, rows.end == raster.window.height, &single->checksum, piece, error);
}

static const struct phase encode = {count_strips, make_strip, join_strip};
static const struct phase *const phases[] = {&survey_locate, &survey_measure, &encode, NULL};

static bool describe(struct single *single, const struct policy *policy, struct error *error) {
    struct product *product = &single->product;
    const struct request *request = &single->request;
    struct raster raster = raster_of(request);
    size_t raw_size = raster_row_size(&raster) * (size_t)raster.window.height;
    single->strip_rows = raster_strip_rows(&raster);

    product->phases = phases;
    product->requests = &single->request;
    product->request_count = 1;
    product->media_type = request->format->media_type;
    product->has_parts = !request->format->compressed;
    product->whole_size = raw_size <= LARGEST_CACHED ? raw_size : 0;
    product->piece_size = raster_row_size(&raster) * (size_t)single->strip_rows;
    product->lane = raster_lane(&raster);
    struct key_draft key;
    key_begin(&key, "raster");
    request_add_to_key(request, policy, &key);
    /* Where the strips end changes how a PNG deflates. */
    key_add_integer(&key, request->format->compressed ? single->strip_rows : 0);
    product->key = key_finish(&key);
    if (!raster_size(&raster, &product->size))
        return error_no_memory(error);
    product->end = product->size;
    return true;
}

static bool check_work(const struct request *request, const struct policy *policy,
                       struct error *error) {
    struct estimate estimate = {0};
    estimate_add_request(&estimate, request, &request->frame.window, 1);
    if (request->tile_size)
        return estimate_check(&estimate, policy, "size", "size, or the terrain's detail", error);
    return estimate_check(&estimate, policy, "width", "width or height", error);
}

struct product *single_prepare(const struct policy *policy, const struct route *route,
                               struct args *args, struct error *error) {
    struct single *single = product_allocate(sizeof *single, error);
    if (!single)
        return NULL;
    if (request_read(&single->request, policy, route, args, error) &&
        check_work(&single->request, policy, error) && describe(single, policy, error))
        return &single->product;
    product_destroy(&single->product);
    return NULL;
}
