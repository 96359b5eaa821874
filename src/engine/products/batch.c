/* Writes a batch. Its parts are every strip of every file, and then the manifest, which comes last
 * because only then is everything in it known. */
#include "engine/products/batch.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/version.h"
#include "engine/products/products.h"
#include "engine/survey.h"

static struct batch *batch_of(const struct product *product) {
    return CONTAINER_OF(product, struct batch, product);
}

static const struct batch_file *file_holding(const struct batch *batch, size_t part) {
    size_t low = 0, high = batch->file_count - 1;
    while (low < high) {
        size_t middle = (low + high + 1) / 2;
        if (batch->files[middle].first_part <= part)
            low = middle;
        else
            high = middle - 1;
    }
    return &batch->files[low];
}

static json_t *describe_file(const struct batch_file *file) {
    struct request request = *file->request;
    struct raster raster = batch_raster(file);
    request.data.fit = false; /* it has been measured, so the numbers can stand for it */
    json_t *parameters = request_to_json(&request);
    struct window window = raster.window;
    if (request_is_picture(&request) && request.picture.view->from_a_point) {
        window.x_ticks += (window.width - 1) * (WINDOW_TICKS / 2);
        window.y_ticks += (window.height - 1) * (WINDOW_TICKS / 2);
    }
    if (request.tile_size)
        json_put(&parameters, "size", json_integer(request.tile_size));
    else
        window_add_to_json(&window, &parameters);

    json_t *entry = json_pack("{ss ss so si}", "name", file->name, "path", file->path, "parameters",
                              parameters, "revision", request.world.algorithm->revision);
    if (request_is_picture(&request))
        json_put(&entry, "style_revision", json_integer(request.picture.style->revision));
    else
        json_put(&entry, "range", json_pack("[ff]", request.data.min, request.data.max));
    return entry;
}

static struct blob *write_manifest(const struct batch *batch) {
    json_t *files = json_array();
    for (size_t i = 0; i < batch->file_count; i++)
        json_push(&files, describe_file(&batch->files[i]));
    return json_write(json_pack("{ss so}", "version", TERRAIND_VERSION, "files", files),
                      JSON_INDENT(2));
}

static size_t count_parts(const struct product *product) {
    return batch_of(product)->strip_count + 1;
}

static bool make_part(struct product *product, size_t part, struct worker *worker,
                      struct piece *piece, struct error *error) {
    const struct batch *batch = batch_of(product);
    if (part == batch->strip_count)
        return (piece->bytes = write_manifest(batch)) || error_no_memory(error);
    const struct batch_file *file = file_holding(batch, part);
    struct raster raster = batch_raster(file);
    return raster_make_strip(&raster, part - file->first_part, worker, piece, error);
}

static bool add_whole_file(struct batch *batch, const char *name, const struct blob *bytes,
                           struct blob **out) {
    return archiver_begin_file(batch->archiver, name, bytes->size, out) &&
           archiver_write(batch->archiver, bytes, out);
}

static bool add_strip(struct batch *batch, size_t part, struct piece *piece, struct blob **out,
                      struct error *error) {
    const struct batch_file *file = file_holding(batch, part);
    struct raster raster = batch_raster(file);
    bool first = part == file->first_part, last = part + 1 == file->first_part + file->strips;
    int64_t size;
    if (first)
        batch->checksum = (struct checksum){0};
    if (!raster_join(&raster, last, &batch->checksum, piece, error) || !raster_size(&raster, &size))
        return false;
    if (size != SIZE_UNKNOWN)
        return (!first || archiver_begin_file(batch->archiver, file->name, (size_t)size, out)) &&
               archiver_write(batch->archiver, piece->bytes, out);

    bool added = blob_append(&batch->held, piece->bytes->bytes, piece->bytes->size) &&
                 (!last || add_whole_file(batch, file->name, batch->held, out));
    if (last) {
        blob_release(batch->held);
        batch->held = NULL;
    }
    return added;
}

static bool join_part(struct product *product, size_t part, struct piece *piece,
                      struct error *error) {
    struct batch *batch = batch_of(product);
    struct blob *out = NULL;
    bool added = part < batch->strip_count
                     ? add_strip(batch, part, piece, &out, error)
                     : add_whole_file(batch, MANIFEST_NAME, piece->bytes, &out) &&
                           archiver_finish(batch->archiver, &out);
    blob_release(piece->bytes);
    piece->bytes = out;
    return added || error_no_memory(error);
}

static const struct phase archiving = {count_parts, make_part, join_part};
static const struct phase *const phases[] = {&survey_locate, &survey_measure, &archiving, NULL};

static void release(struct product *product) {
    struct batch *batch = batch_of(product);
    archiver_destroy(batch->archiver);
    blob_release(batch->held);
    free(batch->files);
    free(product->requests);
}

/* Numbers a file's parts, and adds it to the batch's key and its needs. */
static void enlist(struct batch *batch, struct batch_file *file, const struct policy *policy) {
    struct product *product = &batch->product;
    struct raster raster = batch_raster(file);
    file->first_part = batch->strip_count;
    file->strips = raster_strip_count(&raster);
    batch->strip_count += file->strips;

    size_t row_size = raster_row_size(&raster);
    product->piece_size = MAX(product->piece_size, row_size * (size_t)raster_strip_rows(&raster));
    if (file->request->format->compressed)
        product->held_size = MAX(product->held_size, 2 * row_size * (size_t)file->height);
    if (raster_lane(&raster) == LANE_HEAVY)
        product->lane = LANE_HEAVY;

    struct key_draft key;
    key_begin(&key, "file");
    key_add_key(&key, &product->key);
    key_add_text(&key, file->name);
    key_add_text(&key, file->path);
    key_add_integer(&key, file->width);
    key_add_integer(&key, file->height);
    request_add_to_key(file->request, policy, &key);
    product->key = key_finish(&key);
}

static bool describe(struct batch *batch, const struct policy *policy, struct error *error) {
    enum { BYTES_TO_DESCRIBE_A_FILE = 4096 };
    struct product *product = &batch->product;
    product->phases = phases;
    product->media_type = batch->kind == ARCHIVE_ZIP ? "application/zip" : "application/x-tar";
    product->lane = LANE_BULK;
    product->results = batch->file_count;
    struct key_draft key;
    key_begin(&key, TERRAIND_VERSION);
    key_add_text(&key, product->media_type);
    product->key = key_finish(&key);
    for (size_t i = 0; i < batch->file_count; i++)
        enlist(batch, &batch->files[i], policy);
    product->held_size += batch->file_count * (sizeof(struct request) + BYTES_TO_DESCRIBE_A_FILE);
    batch->archiver = archiver_create(batch->kind);
    return batch->archiver || error_no_memory(error);
}

struct product *batch_prepare(const struct policy *policy, const struct route *route,
                              struct args *args, struct error *error) {
    struct batch *batch = product_allocate(sizeof *batch, error);
    if (!batch)
        return NULL;
    batch->product.release = release;
    batch->kind = strcmp(route->extension, "zip") == 0 ? ARCHIVE_ZIP : ARCHIVE_TAR;
    if (batch_read(batch, policy, args, error) && describe(batch, policy, error))
        return &batch->product;
    product_destroy(&batch->product);
    return NULL;
}
