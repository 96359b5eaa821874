#include "outputs/raster.h"

#include <assert.h>

#include "base/clock.h"

/* A strip is small enough to stay near the processor, and short enough that a tile which arrives
 * meanwhile is not kept waiting. But it must be tall enough to be worth its apron. */
#define STRIP_SECONDS 0.04
enum { STRIP_SAMPLES = 1 << 19, LEAST_ROWS = 16, LEAST_ROWS_WITH_APRON = 96 };

struct layout raster_layout(const struct file *file, struct sample_type sample, bool flip) {
    const struct window *window = &file->window;
    double half = file->request->world.extent / 2;
    return (struct layout){
        .width = window->width,
        .height = window->height,
        .sample = sample,
        .bands = 1,
        .easting = window_x(window, 0) - half,
        .northing = half - window_y(window, flip ? window->height - 1 : 0),
        .column_step = window->spacing,
        .row_step = flip ? window->spacing : -window->spacing,
    };
}

static int plane_count(const struct format *format, const struct layout *layout) {
    return format->bands == BANDS_IN_PLANES ? layout->bands : 1;
}

static size_t row_size(const struct format *format, const struct layout *layout) {
    return sample_size(layout->sample) * (size_t)layout->width *
           (size_t)(layout->bands / plane_count(format, layout));
}

static int strip_rows(const struct file *file, bool has_apron) {
    const struct request *request = file->request;
    const struct window *window = &file->window;
    if (request->tile_size || request->placement.is_indivisible)
        return window->height;
    /* Costed at the origin, so that the strips stay the same when the survey moves the window. */
    struct window strip = window_at(0, 0, window->spacing, window->width,
                                    CLAMP(STRIP_SAMPLES / window->width, 1, window->height));
    double share = STRIP_SECONDS / request->output->cost(request, &strip).fill;
    int rows = (int)(strip.height * MIN(share, 1));
    return MIN(MAX(rows, has_apron ? LEAST_ROWS_WITH_APRON : LEAST_ROWS), window->height);
}

static enum lane lane_of(const struct request *request) {
    if (request->placement.is_indivisible)
        return LANE_HEAVY;
    return request->tile_size ? LANE_QUICK : LANE_BULK;
}

bool raster_cut(const struct file *file, const struct layout *layout, bool has_apron,
                struct cut *cut) {
    const struct format *format = file->request->format;
    *cut = (struct cut){layout->height * plane_count(format, layout), strip_rows(file, has_apron),
                        row_size(format, layout), SIZE_UNKNOWN, lane_of(file->request)};
    /* Planes that are made together share their terrain. */
    if (cut->strip_rows == layout->height)
        cut->strip_rows = cut->rows;
    if (format->compress)
        return true;
    struct blob *header = NULL;
    bool known = !format->header || format->header(layout, &header);
    cut->size = (int64_t)(slice_of(header).size + cut->row_size * (size_t)cut->rows);
    blob_release(header);
    return known;
}

bool raster_make(const struct file *file, const struct layout *layout, raster_painter *paint,
                 int first_row, int rows, struct worker *worker, struct piece *piece,
                 struct error *error) {
    const struct format *format = file->request->format;
    struct scratch *scratch = worker->workspace.scratch;
    assert(first_row >= 0 && rows > 0 &&
           first_row + rows <= layout->height * plane_count(format, layout));
    if (first_row == 0 && format->header && !format->header(layout, &piece->bytes))
        return error_no_memory(error);
    size_t size = row_size(format, layout) * (size_t)rows;
    unsigned char *packed =
        format->compress ? scratch_take(scratch, size) : blob_extend(&piece->bytes, size);
    size_t mark = scratch->used;
    if (!(packed ? paint(file, first_row, rows, worker, piece, packed, error)
                 : error_no_memory(error)))
        return false;
    scratch_rewind(scratch, mark);

    double start = clock_seconds();
    struct strip strip = {packed, first_row, rows};
    bool compressed = !format->compress || format->compress(layout, &strip, scratch, &piece->bytes);
    piece->checksum = strip.checksum;
    piece->seconds[STAGE_ENCODE] += clock_lap(&start);
    return compressed || error_no_memory(error);
}

bool raster_fill(const struct world *world, struct field *field, struct worker *worker,
                 struct piece *piece, struct error *error) {
    double start = clock_seconds();
    bool filled = layers_fill(world, field, &worker->workspace);
    piece->samples += window_samples(&field->window);
    piece->seconds[STAGE_TERRAIN] += clock_lap(&start);
    return filled || error_no_memory(error);
}
