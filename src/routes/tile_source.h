/* A set of tiles as web maps are told of it: their URL, their zooms and what they hold.
 *
 * A source starts zeroed, and owns all that it has until tile_source_clear(). The JSON that is
 * returned is a new reference, or NULL for lack of memory.
 */
#pragma once

#include "routes/route.h"

struct tile_source {
    struct request request;
    json_t *token; /* of its world */
};

/* Adds a preset's values to the arguments, and takes `format` from them. NULL on failure. */
const struct format *tile_source_format(const struct call *call, struct error *error);

/* With no `output`, the parameters decide. The caller clears it, even after a failure. */
bool tile_source_read(struct tile_source *source, const struct call *call,
                      const struct output *output, const struct format *format,
                      struct error *error);
void tile_source_clear(struct tile_source *source);

/* The members that TileJSON and a style's source have in common. */
json_t *tile_source_json(const struct tile_source *source, const struct call *call);

/* The members of TileJSON that say what a request's tiles hold, wherever they are kept. */
json_t *tile_source_about(const struct request *request, int first_zoom, int last_zoom);
