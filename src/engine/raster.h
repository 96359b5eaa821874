/* Makes the strips of a raster: terrain, then rendering if it is a picture, then encoding.
 *
 * Stateless. A strip's bytes depend on the request and the rows alone.
 */
#pragma once

#include "engine/product.h"

/* One file: a request's own window, or one cell of a batch entry's grid. Borrows the request. */
struct raster {
    const struct request *request;
    struct window window;
};

static inline struct raster raster_of(const struct request *request) {
    return (struct raster){request, request->frame.window};
}

/* The rows in every strip but the last. */
int raster_strip_rows(const struct raster *raster);
size_t raster_strip_count(const struct raster *raster);

enum lane raster_lane(const struct raster *raster);

/* Bytes before any compression, and without a header. */
size_t raster_row_size(const struct raster *raster);

/* The file's exact size, or SIZE_UNKNOWN if it is compressed. False for lack of memory. */
bool raster_size(const struct raster *raster, int64_t *size);

/* Encodes some rows of the file. The header goes before row 0. */
bool raster_make(const struct raster *raster, int first_row, int rows, struct worker *worker,
                 struct piece *piece, struct error *error);

/* The same for a whole strip. */
bool raster_make_strip(const struct raster *raster, size_t strip, struct worker *worker,
                       struct piece *piece, struct error *error);

/* Takes the strips in order, with `so_far` zeroed at first. The trailer goes after the last. */
bool raster_join(const struct raster *raster, bool last, struct checksum *so_far,
                 struct piece *piece, struct error *error);

/* A data request's samples for a window, north row first, in the worker's scratch. Or NULL. */
float *raster_samples(const struct request *request, const struct window *window,
                      struct worker *worker, struct piece *piece, struct error *error);

/* Estimated CPU seconds to fill, draw and encode one window. */
struct cost raster_window_cost(const struct request *request, const struct window *window);
