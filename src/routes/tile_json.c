#include "routes/tile_json.h"

#include "base/json.h"
#include "base/mercator.h"
#include "routes/document.h"
#include "routes/tile_source.h"

static json_t *tile_json(const struct tile_source *source, const struct call *call) {
    json_t *document = tile_source_json(source, call);
    int last_zoom = (int)json_integer_value(json_object_get(document, "maxzoom"));
    json_merge(&document, tile_source_about(&source->request, 0, last_zoom));
    json_merge(&document,
               json_pack("{ss ss s[ifif] s[iii] sO so}", "tilejson", "3.0.0", "scheme", "xyz",
                         "bounds", -180, -MERCATOR_LATITUDE, 180, MERCATOR_LATITUDE, "center", 0, 0,
                         MIN(last_zoom, 1), "world", source->token, "parameters",
                         request_to_json(&source->request)));
    return document;
}

const struct plan *tile_json_plan(const struct call *call, struct error *error) {
    struct tile_source source = {0};
    const struct format *format = tile_source_format(call, error);
    const struct plan *plan = format && tile_source_read(&source, call, NULL, format, error)
                                  ? document_plan(tile_json(&source, call), error)
                                  : NULL;
    tile_source_clear(&source);
    return plan;
}
