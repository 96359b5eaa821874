/* What the outputs that are grids of samples share: their strips, their terrain and their formats.
 *
 * A strip is painted a block to a step, and then compressed a run of rows to a step. Most are one
 * of each, and take a single step. Stateless. A strip's bytes depend on the file and the rows
 * alone.
 */
#pragma once

#include "outputs/output.h"

/* Where a block of a strip goes. Its row is a row of the file. */
struct area {
    struct block block;
    bool all_planes; /* it is the same block in every plane of the file */
    unsigned char *out;
    size_t stride; /* bytes from row to row */
};

/* Writes one block, packed as the file's layout says. */
typedef bool raster_painter(const struct rows *rows, const struct area *area, struct worker *worker,
                            struct piece *piece, struct error *error);

/* A layout with the window's size and place, and one band. */
struct layout raster_layout(const struct file *file, struct sample_type sample);

/* `has_apron` says that a strip costs as if it were much taller than it is. An indivisible file is
 * left as one block. */
bool raster_cut(const struct file *file, const struct layout *layout, bool has_apron,
                struct cut *cut);

/* As `make` in struct output, from step `first_step` of the piece on. It uses the first draft. */
bool raster_make(const struct rows *rows, const struct layout *layout, raster_painter *paint,
                 size_t first_step, struct worker *worker, struct piece *piece,
                 struct error *error);

/* The memory that its format needs to compress them. */
static inline size_t raster_working_size(const struct rows *rows) {
    return (size_t)rows->file->request->format->working_bytes * window_samples(&rows->file->window);
}

/* Whether a block of a file is one of many. */
static inline bool raster_is_cut(const struct rows *rows) {
    return blocks_count(&rows->cut->blocks, rows->file->window.width, rows->file->window.height) >
           1;
}
