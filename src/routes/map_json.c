#include "routes/map_json.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/json.h"
#include "base/text.h"
#include "base/url.h"
#include "request/presets.h"
#include "request/token.h"
#include "routes/document.h"

#define MERCATOR_LATITUDE 85.0511287798066

static bool add_value(struct blob **query, const char *name, const json_t *value) {
    if (json_is_array(value) && json_array_size(value) == 0)
        return true;
    if (json_is_string(value))
        return url_add_pair(query, name, json_string_value(value));
    if (json_is_number(value))
        return url_add_pair(query, name, numeral(json_number_value(value)).text);
    char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
    bool added = text && url_add_pair(query, name, text);
    free(text);
    return added;
}

/* It changes with anything that changes the tiles, so that no cache mixes old and new. The renderer
 * is left out, since replicas behind one address may differ in it. */
static bool add_version(struct blob **query, const struct request *request) {
    struct key_draft draft;
    key_begin(&draft, "version");
    files_add_to_key(request, "", &draft);
    char version[16];
    snprintf(version, sizeof version, "%012" PRIx64, key_finish(&draft).words[0] >> 16);
    return url_add_pair(query, "v", version);
}

static bool wants_token(const json_t *parameters) {
    const char *seed = json_string_value(json_object_get(parameters, "seed"));
    return json_array_size(json_object_get(parameters, "guide")) > 0 ||
           (seed && !url_is_plain(seed));
}

/* The token takes the place of the values that it holds, but for two that people look for. */
static void pack_world(json_t **parameters, const struct world *world) {
    const struct param_table *tables[] = {&world_params, &world->algorithm->params};
    for (size_t i = 0; i < COUNT(tables); i++) {
        for (const struct param *param = tables[i]->params;
             param < tables[i]->params + tables[i]->count; param++)
            if (param->type != PARAM_BLOB && strcmp(param->name, "algorithm") != 0 &&
                strcmp(param->name, "revision") != 0)
                json_object_del(*parameters, param->name);
    }
    json_put(parameters, "world", token_of(world));
}

/* The URL spells out every resolved value, so its tiles outlast a change to a preset. */
static json_t *tile_url(const struct call *call, const struct request *request) {
    json_t *parameters = request_to_json(request), *value, *url = NULL;
    if (wants_token(parameters))
        pack_world(&parameters, &request->world);
    const struct blob *passed_on = call->args->passed_on;
    const char *name;
    struct blob *query = NULL;
    bool written = parameters != NULL;
    json_object_foreach (parameters, name, value) {
        written = written && add_value(&query, name, value);
    }
    if (written && add_version(&query, request) &&
        (!passed_on || blob_append(&query, passed_on->bytes, passed_on->size)))
        url = json_sprintf("%s" TILES_PREFIX "{z}/{x}/{y}.%s?%.*s", call->base_url,
                           request->format->extension, (int)query->size - 1,
                           (const char *)query->bytes + 1);
    blob_release(query);
    json_decref(parameters);
    return url;
}

/* The members that TileJSON and a style's source have in common. */
static json_t *source(const struct call *call, const struct request *request) {
    json_t *object =
        json_pack("{s[o] si si si}", "tiles", tile_url(call, request), "minzoom", 0, "maxzoom",
                  world_deepest_zoom(&request->world), "tileSize", request->tile_size);
    if (request->data.packing)
        json_put(&object, "encoding", json_string(request->data.packing->name));
    return object;
}

static bool fits_a_url(const struct world *world, struct error *error) {
    for (size_t i = 0; i < world->own.table->count; i++) {
        const struct param *param = &world->own.table->params[i];
        if (param->type == PARAM_BLOB && world->own.values[i].bytes && !world->own.values[i].held)
            return error_invalid(
                error, param->name,
                "a tile's URL cannot hold %s; put it in a preset, and ask for that", param->name);
    }
    json_t *token = token_of(world);
    size_t length = json_string_length(token);
    json_decref(token);
    return length <= TOKEN_MAX ||
           error_invalid(
               error, "guide",
               "this guide packs into %zu letters, and a tile's URL holds %d; use fewer points",
               length, TOKEN_MAX);
}

/* In the format that browsers show. With no `output`, the parameters decide. */
static bool read_tile(struct request *request, const struct call *call, const struct output *output,
                      struct error *error) {
    struct target target = {output, format_holding(CONTENT_PIXELS, 0), .is_tile = true};
    if (!call->base_url)
        return error_invalid(error, NULL,
                             "the server's address is not known: send a valid Host header, or set "
                             "--public-url");
    return files_read_request(request, call->policy, &target, call->args, error) &&
           fits_a_url(&request->world, error);
}

static json_t *name_of(const struct world *world) {
    return json_sprintf("terraind %s", world->algorithm->name);
}

static json_t *tile_json(const struct call *call, const struct request *request) {
    json_t *document = source(call, request);
    json_put(&document, "tilejson", json_string("3.0.0"));
    json_put(&document, "name", name_of(&request->world));
    json_put(&document, "world", token_of(&request->world));
    json_put(&document, "parameters", request_to_json(request));
    json_put(&document, "scheme", json_string("xyz"));
    json_put(&document, "bounds",
             json_pack("[ifif]", -180, -MERCATOR_LATITUDE, 180, MERCATOR_LATITUDE));
    return document;
}

const struct plan *tile_json_plan(const struct call *call, struct error *error) {
    struct request request = {0};
    const struct plan *plan = read_tile(&request, call, NULL, error)
                                  ? document_plan(tile_json(call, &request), error)
                                  : NULL;
    request_clear(&request);
    return plan;
}

static json_t *typed(const char *type, json_t *object) {
    json_put(&object, "type", json_string(type));
    return object;
}

/* Reads the two tile sets of a 3D map: elevations with a flat sea, and a picture that lies flat. */
static bool read_tile_sets(struct request *terrain, struct request *picture,
                           const struct call *call, struct error *error) {
    struct args *args = call->args;
    if (!presets_apply(call->policy->presets, args, error) ||
        !args_force(args, "sea", "flat", error))
        return false;
    args_next_tier(args);
    if (!args_add_text(args, "encoding", "terrarium", error) ||
        !read_tile(terrain, call, &heightmap_output, error))
        return false;
    const struct data *data = &terrain->data;
    if (!data->packing->for_web_maps)
        return error_invalid(error, "encoding", "MapLibre reads encoding=terrarium or mapbox only");
    if (data->layers[0] != LAYER_ELEVATION || data->flip)
        return error_invalid(
            error, data->flip ? "flip" : "layer",
            "a 3D map needs elevations with north first; leave out layer and flip");
    return args_force(args, "lift", "0", error) && read_tile(picture, call, &image_output, error);
}

static json_t *style_json(const struct call *call, const struct request *terrain,
                          const struct request *picture) {
    /* MapLibre warns if terrain and hill shading share a source, so there are two. */
    json_t *sources = json_pack("{so so so}", "picture", typed("raster", source(call, picture)),
                                "terrain", typed("raster-dem", source(call, terrain)), "shading",
                                typed("raster-dem", source(call, terrain)));
    json_t *layers = json_pack("[{ss ss ss} {ss ss ss s{ss}}]", "id", "picture", "type", "raster",
                               "source", "picture", "id", "shading", "type", "hillshade", "source",
                               "shading", "layout", "visibility", "none");
    /* The map takes tile 0/0/0 for the Earth, so heights are stretched as the ground is. */
    double stretch = MERCATOR_EXTENT / terrain->world.extent * picture->picture.exaggeration;
    return json_pack("{si so so so s{ss sf} si}", "version", 8, "name", name_of(&terrain->world),
                     "sources", sources, "layers", layers, "terrain", "source", "terrain",
                     "exaggeration", stretch, "pitch", 60);
}

const struct plan *style_json_plan(const struct call *call, struct error *error) {
    struct request terrain = {0}, picture = {0};
    const struct plan *plan = read_tile_sets(&terrain, &picture, call, error)
                                  ? document_plan(style_json(call, &terrain, &picture), error)
                                  : NULL;
    request_clear(&terrain);
    request_clear(&picture);
    return plan;
}
