/* What the outputs that are grids of samples share: their strips, their terrain and their formats.
 *
 * Stateless. A strip's bytes depend on the file and the rows alone.
 */
#pragma once

#include "outputs/output.h"

/* Writes some rows of a file, packed as its layout says. */
typedef bool raster_painter(const struct file *file, int first_row, int rows, struct worker *worker,
                            struct piece *piece, unsigned char *out, struct error *error);

/* A layout with the window's size and place, and one band. */
struct layout raster_layout(const struct file *file, struct sample_type sample, bool flip);

/* `has_apron` says that a strip costs as if it were much taller than it is. */
bool raster_cut(const struct file *file, const struct layout *layout, bool has_apron,
                struct cut *cut);

/* As `make` in struct output. */
bool raster_make(const struct file *file, const struct layout *layout, raster_painter *paint,
                 int first_row, int rows, struct worker *worker, struct piece *piece,
                 struct error *error);

/* Gives a field its samples in the worker's scratch, and counts the work in the piece. */
bool raster_fill(const struct world *world, struct field *field, struct worker *worker,
                 struct piece *piece, struct error *error);
