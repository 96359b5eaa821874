#include "outputs/raster.h"

#include <assert.h>
#include <stdlib.h>

#include "base/clock.h"
#include "engine/heading.h"
#include "outputs/recipe.h"

/* A strip is small enough to stay near the processor, and for the workers to share a file. But it
 * must be tall enough to be worth its apron. */
#define STRIP_SECONDS 0.02
#define TALL_STRIP_BYTES (12 * MIB)
enum { STRIP_SAMPLES = 1 << 19, LEAST_ROWS = 16, LEAST_ROWS_WITH_APRON = 96 };

/* The most that one step compresses. */
#define RUN_BYTES (2 * MIB)
#define SHORT_RUN_SECONDS 0.04

struct layout raster_layout(const struct file *file, struct sample_type sample) {
    const struct window *window = &file->window;
    const struct settings *own = &file->request->own;
    double half = file->request->world.extent / 2;
    return (struct layout){
        .width = window->width,
        .height = window->height,
        .sample = sample,
        .bands = 1,
        .quality = own->table == &quality_params ? (int)settings_number(own, 0) : QUALITY_LOSSLESS,
        .easting = window_x(window, 0) - half,
        .northing = half - window_y(window, 0),
        .spacing = window->spacing,
    };
}

static int plane_count(const struct format *format, const struct layout *layout) {
    return format->bands == BANDS_IN_PLANES ? layout->bands : 1;
}

static size_t row_size(const struct format *format, const struct layout *layout) {
    return sample_size(layout->sample) * (size_t)layout->width *
           (size_t)(layout->bands / plane_count(format, layout));
}

/* At the origin, so that the cut stays the same when the survey moves the window. */
static struct window top_rows(const struct file *file, int rows) {
    return window_at(0, 0, file->window.spacing, file->window.width,
                     MIN(rows, file->window.height));
}

static struct cost cost_of_rows(const struct file *file, int rows) {
    struct window strip = top_rows(file, rows);
    return output_cost(file->request, &strip);
}

static int strip_rows(const struct file *file, size_t row_bytes, bool has_apron) {
    int height = file->window.height, rows = CLAMP(STRIP_SAMPLES / file->window.width, 1, height);
    if (file->request->tile_size || file->request->placement.is_indivisible ||
        file->request->format->largest_side)
        return height;
    rows = (int)(rows * MIN(STRIP_SECONDS / cost_of_rows(file, rows).fill, 1));
    rows = MAX(rows, has_apron ? LEAST_ROWS_WITH_APRON : LEAST_ROWS);
    while (has_apron && rows < height && 2 * (size_t)rows * row_bytes <= TALL_STRIP_BYTES &&
           cost_of_rows(file, 2 * rows).fill < 1.5 * cost_of_rows(file, rows).fill)
        rows *= 2;
    return MIN(rows, height);
}

static void cut_strip(const struct file *file, struct cut *cut) {
    struct window strip = top_rows(file, cut->strip_rows);
    struct cost cost = output_cost(file->request, &strip);
    cut->blocks = file->request->placement.is_indivisible
                      ? (struct blocks){strip.width, strip.height, .are_long = true}
                      : blocks_for(&strip, cost, output_cost, file->request);
    cut->cost.fill = cost.fill * ceil((double)file->window.height / strip.height);
    cut->cost.setup =
        (strip.height < file->window.height ? cost_of_rows(file, file->window.height) : cost).setup;
}

static bool write_header(const struct file *file, struct layout layout, struct blob **out) {
    const struct format *format = file->request->format;
    char *note = format->has_note ? recipe_note(file, &layout.note_room) : NULL;
    layout.note = note;
    bool written = !format->header || ((note || !format->has_note) && format->header(&layout, out));
    free(note);
    return written;
}

bool raster_cut(const struct file *file, const struct layout *layout, bool has_apron,
                struct cut *cut) {
    const struct format *format = file->request->format;
    size_t row_bytes = row_size(format, layout);
    *cut = (struct cut){layout->height * plane_count(format, layout),
                        strip_rows(file, row_bytes, has_apron), row_bytes, SIZE_UNKNOWN};
    cut_strip(file, cut);
    /* Planes that are made together share their terrain. */
    if (cut->strip_rows == layout->height)
        cut->strip_rows = cut->rows;
    bool has_draft = format->compress && !file->request->placement.is_indivisible;
    cut->piece_size = row_bytes * (size_t)cut->strip_rows * (has_draft ? 2 : 1);
    if (format->compress)
        return true;
    struct blob *header = NULL;
    bool known = write_header(file, *layout, &header);
    cut->size = (int64_t)(slice_of(header).size + cut->row_size * (size_t)cut->rows);
    blob_release(header);
    return known;
}

/* The steps of some rows. */
struct steps {
    int height; /* of the ground that the blocks cover */
    size_t blocks, runs;
    int run_rows;
    bool runs_are_long, in_one;
};

static struct steps steps_of(const struct rows *rows) {
    const struct window *window = &rows->file->window;
    struct steps steps = {rows->count == rows->cut->rows ? window->height : rows->count};
    steps.blocks = blocks_count(&rows->cut->blocks, window->width, steps.height);
    steps.run_rows = rows->file->request->format->largest_side
                         ? rows->count
                         : (int)MAX(RUN_BYTES / rows->cut->row_size, 1);
    if (rows->file->request->format->compress)
        steps.runs = (size_t)((rows->count + steps.run_rows - 1) / steps.run_rows);
    steps.runs_are_long = 1e-9 * rows->file->request->format->cost * window->width *
                              MIN(steps.run_rows, rows->count) >
                          SHORT_RUN_SECONDS;
    steps.in_one = steps.blocks == 1 && steps.runs <= 1 && !steps.runs_are_long;
    return steps;
}

/* Where the packed rows are: in the result itself unless they are to be compressed. The first step
 * makes the room. NULL for lack of memory. */
static unsigned char *packed_rows(const struct rows *rows, const struct steps *steps, bool is_first,
                                  struct scratch *scratch, struct piece *piece) {
    size_t size = rows->cut->row_size * (size_t)rows->count;
    if (steps->runs > 0 && steps->in_one)
        return scratch_take(scratch, size);
    struct blob **blob = steps->runs > 0 ? &piece->drafts[0] : &piece->bytes;
    if (!is_first)
        return (*blob)->bytes + (*blob)->size - size;
    return blob_reserve(blob, slice_of(*blob).size + size + sizeof(struct facts))
               ? blob_extend(blob, size)
               : NULL;
}

static struct area area_of(const struct rows *rows, const struct steps *steps, size_t index,
                           unsigned char *packed) {
    size_t stride = rows->cut->row_size;
    int width = rows->file->window.width;
    struct block block = blocks_at(&rows->cut->blocks, width, steps->height, index);
    unsigned char *out =
        packed + (size_t)block.row * stride + (size_t)block.column * (stride / (size_t)width);
    block.row += rows->first;
    return (struct area){block, rows->count == rows->cut->rows, out, stride};
}

static bool compress_run(const struct rows *rows, const struct layout *layout, int first, int count,
                         const unsigned char *packed, struct scratch *scratch,
                         struct piece *piece) {
    double start = clock_seconds();
    struct strip strip = {packed + (size_t)first * rows->cut->row_size, rows->first + first,
                          MIN(count, rows->count - first)};
    bool compressed = rows->file->request->format->compress(layout, &strip, scratch, &piece->bytes);
    piece->checksum = checksum_join(piece->checksum, strip.checksum);
    piece->seconds[STAGE_ENCODE] += clock_lap(&start);
    return compressed;
}

bool raster_make(const struct rows *rows, const struct layout *layout, raster_painter *paint,
                 size_t first_step, struct worker *worker, struct piece *piece,
                 struct error *error) {
    struct scratch *scratch = &worker->scratch;
    struct steps steps = steps_of(rows);
    size_t step = piece->step - first_step;
    assert(rows->first >= 0 && rows->count > 0 && rows->first + rows->count <= rows->cut->rows);
    if ((steps.runs_are_long && !piece_may_use(piece, raster_working_size(rows))) ||
        ((step < steps.blocks ? rows->cut->blocks.are_long : steps.runs_are_long) &&
         !piece_may_take_long(piece)))
        return true;
    bool begun = step > 0 || rows->first > 0 || write_header(rows->file, *layout, &piece->bytes);
    unsigned char *packed = begun ? packed_rows(rows, &steps, step == 0, scratch, piece) : NULL;
    if (!packed)
        return error_no_memory(error);

    if (step < steps.blocks) {
        size_t mark = scratch->used;
        struct area area = area_of(rows, &steps, step, packed);
        if (!paint(rows, &area, worker, piece, error))
            return false;
        scratch_rewind(scratch, mark);
        step += steps.in_one ? steps.runs : 0;
    }
    if (step >= steps.blocks &&
        !compress_run(rows, layout, (int)(step - steps.blocks) * steps.run_rows, steps.run_rows,
                      packed, scratch, piece))
        return error_no_memory(error);
    piece->step = first_step + step + 1;
    piece->unfinished = step + 1 < steps.blocks + steps.runs;
    return true;
}
