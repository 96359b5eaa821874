/* The `heightmap` output: the samples of one or more layers. */
#include <assert.h>

#include "base/clock.h"
#include "outputs/raster.h"

static bool claims_tile(const struct request *request) {
    return !(request->format->contents & CONTENT_PIXELS) ||
           value_given(&request->data.settings.values[DATA_ENCODING]);
}

static bool settle(struct request *request, const struct policy *policy, struct args *args,
                   struct error *error) {
    const struct window *window = &request->placement.window;
    if (!data_settle(&request->data, &request->world, request->format, request->tile_size, error) ||
        (request->data.packing->has_lanes &&
         !settings_read(&request->own, &lane_params, args, error)))
        return false;
    return request->tile_size ||
           (placement_resolve(&request->placement, &request->world, DATA_WIDTH,
                              output_side(request, policy->heightmap_side), error) &&
            layers_check_spacing(&request->world, data_field(&request->data, window).layers,
                                 window->spacing, error));
}

static struct field one_band(const struct data *data, int band, const struct window *window) {
    struct field field = data_field(data, window);
    field.layers = LAYER_BIT(data->layers[band]);
    return field;
}

/* At worst, each plane makes its terrain anew. */
static struct cost cost(const struct request *request, const struct window *window) {
    const struct data *data = &request->data;
    bool in_planes = request->format->bands == BANDS_IN_PLANES;
    struct cost total = {1e-9 * (data->packing->cost + request->format->cost) * data->bands *
                         (double)window_samples(window)};
    for (int band = 0; band < (in_planes ? data->bands : 1); band++) {
        struct field field = in_planes ? one_band(data, band, window) : data_field(data, window);
        total = cost_sum(total, layers_cost(&request->world, &field));
    }
    return total;
}

static struct layout layout_of(const struct file *file) {
    const struct data *data = &file->request->data;
    struct layout layout = raster_layout(file, data->packing->sample);
    layout.bands = data->packing->has_lanes ? 1 : data->bands;
    for (int band = 0; band < data->bands; band++) {
        layout.band_names[band] = layer_info(data->layers[band])->name;
        layout.band_units[band] = layer_info(data->layers[band])->unit;
    }
    return layout;
}

static bool cut(const struct file *file, struct cut *cut) {
    struct layout layout = layout_of(file);
    return raster_cut(file, &layout, file->request->world.algorithm->works_on_apron, cut);
}

/* The ground under a block of one plane. */
static struct window ground_of(const struct file *file, struct block block) {
    block.row =
        file->request->data.flip ? file->window.height - block.row - block.height : block.row;
    return block_window(&file->window, block);
}

/* The bytes of one layer's sample. */
static size_t item_size(const struct packing *packing) {
    return packing->has_lanes ? 1 : sample_size(packing->sample);
}

static void pack_band(const struct file *file, const struct field *field, int band,
                      unsigned char *out, size_t stride) {
    const struct data *data = &file->request->data;
    const float *samples = field->samples[data->layers[band]];
    bool in_one_run =
        !data->flip && stride == item_size(data->packing) * (size_t)field->window.width;
    size_t runs = in_one_run ? 1 : (size_t)field->window.height,
           run = window_samples(&field->window) / runs;
    for (size_t i = 0; i < runs; i++)
        data->packing->pack(samples + (data->flip ? runs - 1 - i : i) * run, run,
                            file->ranges[band], file->request->format->big_endian,
                            out + i * stride);
}

static inline void spread(const unsigned char *items, size_t count, size_t size, size_t step,
                          unsigned char *out) {
    for (size_t i = 0; i < count; i++)
        memcpy(out + i * step, items + i * size, size);
}

/* A lane with no layer is 0, unless it is an opaque alpha. */
static void pack_interleaved(const struct file *file, const struct field *field,
                             struct scratch *scratch, const struct area *area) {
    const struct data *data = &file->request->data;
    size_t width = (size_t)field->window.width, size = item_size(data->packing);
    size_t lanes =
        (size_t)(data->packing->has_lanes ? data->packing->sample.channels : data->bands);
    unsigned char *items = scratch_take(scratch, size * window_samples(&field->window));
    for (size_t lane = 0; lane < lanes; lane++) {
        if (lane < (size_t)data->bands)
            pack_band(file, field, (int)lane, items, width * size);
        else
            memset(items,
                   lane == lanes - 1 && settings_number(&file->request->own, 0) != 0 ? 255 : 0,
                   window_samples(&field->window));
        assert(size == 1 || size == sizeof(float));
        for (size_t row = 0; row < (size_t)field->window.height; row++) {
            unsigned char *out = area->out + row * area->stride + lane * size;
            if (size == 1)
                spread(items + row * width, width, 1, lanes, out);
            else
                spread(items + row * width * size, width, sizeof(float), lanes * size, out);
        }
    }
}

/* Fills a field, and packs each of its layers: into a plane each, unless they are interleaved. */
static bool paint_field(const struct rows *rows, struct field field, struct area area,
                        struct worker *worker, struct piece *piece, struct error *error) {
    const struct file *file = rows->file;
    const struct data *data = &file->request->data;
    size_t mark = worker->scratch.used;
    field.is_one_of_many = raster_is_cut(rows);
    if (!worker_fill(worker, &file->request->world, &field, piece, error))
        return false;
    double start = clock_seconds();
    bool interleaves = data->packing->has_lanes ||
                       (data->bands > 1 && file->request->format->bands == BANDS_INTERLEAVED);
    if (interleaves)
        pack_interleaved(file, &field, &worker->scratch, &area);
    for (size_t band = 0, plane = 0; band < (size_t)data->bands && !interleaves; band++)
        if (field_has(&field, data->layers[band]))
            pack_band(file, &field, (int)band,
                      area.out + plane++ * (size_t)file->window.height * area.stride, area.stride);
    piece->seconds[STAGE_ENCODE] += clock_lap(&start);
    scratch_rewind(&worker->scratch, mark);
    return true;
}

static bool paint(const struct rows *rows, const struct area *area, struct worker *worker,
                  struct piece *piece, struct error *error) {
    const struct file *file = rows->file;
    const struct data *data = &file->request->data;
    if (file->request->format->bands != BANDS_IN_PLANES || area->all_planes) {
        struct window ground = ground_of(file, area->block);
        return paint_field(rows, data_field(data, &ground), *area, worker, piece, error);
    }
    struct area part = *area;
    int height = file->window.height, end = area->block.row + area->block.height;
    for (int row = area->block.row; row < end; row += part.block.height) {
        part.block.row = row % height;
        part.block.height = MIN(end - row, height - part.block.row);
        part.out = area->out + (size_t)(row - area->block.row) * area->stride;
        struct window ground = ground_of(file, part.block);
        if (!paint_field(rows, one_band(data, row / height, &ground), part, worker, piece, error))
            return false;
    }
    return true;
}

static bool make(const struct rows *rows, struct worker *worker, struct piece *piece,
                 struct error *error) {
    struct layout layout = layout_of(rows->file);
    return raster_make(rows, &layout, paint, 0, worker, piece, error);
}

const struct output heightmap_output = {
    .name = "heightmap",
    .path = "/v1/heightmap",
    .description = "A window of data.",
    .content = CONTENT_SAMPLES,
    .in_tiles = CONTENT_SAMPLES,
    .extension = "r16",
    .groups = GROUP_DATA,
    .claims_tile = claims_tile,
    .settle = settle,
    .cost = cost,
    .cut = cut,
    .make = make,
};
