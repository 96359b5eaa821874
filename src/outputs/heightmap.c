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
    (void)args;
    return data_settle(&request->data, &request->world, request->format, request->tile_size,
                       error) &&
           (request->tile_size || placement_resolve(&request->placement, &request->world,
                                                    DATA_WIDTH, policy->heightmap_side, error));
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
    struct layout layout = raster_layout(file, data->packing->sample, data->flip);
    layout.bands = data->bands;
    for (int band = 0; band < data->bands; band++)
        layout.band_names[band] = layer_info(data->layers[band])->name;
    return layout;
}

static bool cut(const struct file *file, struct cut *cut) {
    struct layout layout = layout_of(file);
    return raster_cut(file, &layout, file->request->world.algorithm->works_on_apron, cut);
}

/* The ground under some rows of one plane. */
static struct window rows_of(const struct file *file, int first_row, int rows) {
    int north = file->request->data.flip ? file->window.height - first_row - rows : first_row;
    return window_part(&file->window, 0, north, file->window.width, rows);
}

static void pack_band(const struct file *file, const struct field *field, int band,
                      unsigned char *out) {
    const struct data *data = &file->request->data;
    const float *samples = field->samples[data->layers[band]];
    size_t runs = data->flip ? (size_t)field->window.height : 1,
           run = window_samples(&field->window) / runs;
    for (size_t i = 0; i < runs; i++)
        data->packing->pack(samples + (runs - 1 - i) * run, run, file->ranges[band],
                            file->request->format->big_endian,
                            out + i * run * sample_size(data->packing->sample));
}

static void pack_interleaved(const struct file *file, const struct field *field,
                             struct scratch *scratch, unsigned char *out) {
    const struct data *data = &file->request->data;
    size_t count = window_samples(&field->window), bands = (size_t)data->bands;
    uint32_t *words = SCRATCH_ARRAY(scratch, uint32_t, count);
    assert(sample_size(data->packing->sample) == sizeof *words);
    for (size_t band = 0; band < bands; band++) {
        pack_band(file, field, (int)band, (unsigned char *)words);
        for (size_t i = 0; i < count; i++)
            memcpy(out + (i * bands + band) * sizeof *words, &words[i], sizeof *words);
    }
}

/* Fills a field, and packs each of its layers. */
static bool paint_field(const struct file *file, struct field field, struct worker *worker,
                        struct piece *piece, unsigned char *out, struct error *error) {
    const struct data *data = &file->request->data;
    struct scratch *scratch = worker->workspace.scratch;
    size_t mark = scratch->used;
    if (!raster_fill(&file->request->world, &field, worker, piece, error))
        return false;
    double start = clock_seconds();
    bool interleaves = data->bands > 1 && file->request->format->bands == BANDS_INTERLEAVED;
    if (interleaves)
        pack_interleaved(file, &field, scratch, out);
    for (int band = 0; band < data->bands && !interleaves; band++) {
        if (field_has(&field, data->layers[band])) {
            pack_band(file, &field, band, out);
            out += window_samples(&field.window) * sample_size(data->packing->sample);
        }
    }
    piece->seconds[STAGE_ENCODE] += clock_lap(&start);
    scratch_rewind(scratch, mark);
    return true;
}

static bool paint(const struct file *file, int first_row, int rows, struct worker *worker,
                  struct piece *piece, unsigned char *out, struct error *error) {
    const struct data *data = &file->request->data;
    int height = file->window.height;
    if (file->request->format->bands != BANDS_IN_PLANES || rows == height * data->bands) {
        struct window part = rows_of(file, first_row, MIN(rows, height));
        return paint_field(file, data_field(data, &part), worker, piece, out, error);
    }
    for (int row = first_row, end = first_row + rows; row < end;) {
        struct window part = rows_of(file, row % height, MIN(end - row, height - row % height));
        if (!paint_field(file, one_band(data, row / height, &part), worker, piece, out, error))
            return false;
        out += window_samples(&part) * sample_size(data->packing->sample);
        row += part.height;
    }
    return true;
}

static bool make(const struct file *file, int first_row, int rows, struct worker *worker,
                 struct piece *piece, struct error *error) {
    struct layout layout = layout_of(file);
    return raster_make(file, &layout, paint, first_row, rows, worker, piece, error);
}

const struct output heightmap_output = {
    .name = "heightmap",
    .path = "/v1/heightmap",
    .description = "A window of data.",
    .content = CONTENT_SAMPLES,
    .extension = "r16",
    .groups = GROUP_DATA,
    .claims_tile = claims_tile,
    .settle = settle,
    .cost = cost,
    .cut = cut,
    .make = make,
};
