/* What web maps read to find the tiles: TileJSON, and a MapLibre style. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "engine/products/products.h"
#include "engine/request/presets.h"

#define MERCATOR_LATITUDE 85.0511287798066

static void write_escaped(FILE *url, const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at < 0x80 && (isalnum(*at) || strchr("-._~,", *at)))
            fputc(*at, url);
        else
            fprintf(url, "%%%02X", *at);
    }
}

static void write_value(FILE *url, const json_t *value) {
    if (json_is_string(value))
        write_escaped(url, json_string_value(value));
    else if (json_is_number(value))
        write_escaped(url, numeral(json_number_value(value)).text);
    else
        fputs(json_is_true(value) ? "true" : "false", url);
}

/* The URL spells out every resolved value, so its tiles outlast a change to a preset. */
static json_t *tile_url(const char *base_url, const struct request *request) {
    json_t *parameters = request_to_json(request);
    json_put(&parameters, "size", json_integer(request->tile_size));
    struct blob *text = NULL;
    FILE *url = parameters ? blob_open(&text) : NULL;
    if (url) {
        const char *name, *separator = "?";
        json_t *value;
        fprintf(url, "%s/v1/tiles/{z}/{x}/{y}.png", base_url);
        json_object_foreach (parameters, name, value) {
            fprintf(url, "%s%s=", separator, name);
            write_value(url, value);
            separator = "&";
        }
        text = blob_close(url, &text);
    }
    json_t *string = text ? json_stringn((const char *)text->bytes, text->size) : NULL;
    blob_release(text);
    json_decref(parameters);
    return string;
}

/* The members that TileJSON and a style's source have in common. */
static json_t *source(const char *base_url, const struct request *request) {
    json_t *object =
        json_pack("{s[o] si si si}", "tiles", tile_url(base_url, request), "minzoom", 0, "maxzoom",
                  world_deepest_zoom(&request->world), "tileSize", request->tile_size);
    if (!request_is_picture(request))
        json_put(&object, "encoding", json_string(request->format->name));
    return object;
}

static bool read_tile(struct request *request, const struct policy *policy,
                      const struct question *question, struct error *error) {
    static const struct route route = {ROUTE_TILE, "png", .density = 1};
    if (!question->base_url)
        return error_invalid(error, NULL,
                             "the server's address is not known: send a valid Host header, or set "
                             "--public-url");
    return request_read(request, policy, &route, question->args, error);
}

static json_t *name_of(const struct world *world) {
    return json_sprintf("terraind %s", world->algorithm->name);
}

json_t *tile_json(const struct policy *policy, const struct question *question,
                  struct error *error) {
    struct request request;
    if (!read_tile(&request, policy, question, error))
        return NULL;
    json_t *document = source(question->base_url, &request);
    json_put(&document, "tilejson", json_string("3.0.0"));
    json_put(&document, "name", name_of(&request.world));
    json_put(&document, "scheme", json_string("xyz"));
    json_put(&document, "bounds",
             json_pack("[ifif]", -180, -MERCATOR_LATITUDE, 180, MERCATOR_LATITUDE));
    return document;
}

static json_t *typed(const char *type, json_t *object) {
    json_put(&object, "type", json_string(type));
    return object;
}

/* Reads the two tile sets of a 3D map: a picture that lies flat, and elevations with a flat sea. */
static bool read_layers(struct request *picture, struct request *terrain,
                        const struct policy *policy, const struct question *question,
                        struct error *error) {
    struct args *args = question->args;
    if (!presets_apply(policy->presets, args, error) || !args_force(args, "sea", "flat", error))
        return false;
    args_next_layer(args);
    if (!args_add_text(args, "encoding", "terrarium", error) ||
        !read_tile(terrain, policy, question, error))
        return false;
    const struct data *data = &terrain->data;
    if (terrain->format->min == terrain->format->max)
        return error_invalid(error, "encoding", "MapLibre reads encoding=terrarium or mapbox only");
    if (data->layer != LAYER_ELEVATION || data->flip)
        return error_invalid(
            error, data->flip ? "flip" : "layer",
            "a 3D map needs elevations with north first; leave out layer and flip");
    *picture = *terrain;
    picture->format = &picture_format;
    return picture_require_parts(&picture->picture, args, error) &&
           args_force(args, "lift", "0", error) &&
           picture_reread_view(&picture->picture, args, error);
}

json_t *style_json(const struct policy *policy, const struct question *question,
                   struct error *error) {
    struct request picture, terrain;
    if (!read_layers(&picture, &terrain, policy, question, error))
        return NULL;
    const char *base = question->base_url;
    /* MapLibre warns if terrain and hill shading share a source, so there are two. */
    json_t *sources = json_pack("{so so so}", "picture", typed("raster", source(base, &picture)),
                                "terrain", typed("raster-dem", source(base, &terrain)), "shading",
                                typed("raster-dem", source(base, &terrain)));
    json_t *layers = json_pack("[{ss ss ss} {ss ss ss s{ss}}]", "id", "picture", "type", "raster",
                               "source", "picture", "id", "shading", "type", "hillshade", "source",
                               "shading", "layout", "visibility", "none");
    /* The map takes tile 0/0/0 for the Earth, so heights are stretched as the ground is. */
    double stretch = MERCATOR_EXTENT / terrain.world.extent * picture.picture.exaggeration;
    return json_pack("{si so so so s{ss sf} si}", "version", 8, "name", name_of(&terrain.world),
                     "sources", sources, "layers", layers, "terrain", "source", "terrain",
                     "exaggeration", stretch, "pitch", 60);
}
