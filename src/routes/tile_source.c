#include "routes/tile_source.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/json.h"
#include "base/text.h"
#include "base/url.h"
#include "request/presets.h"
#include "request/token.h"
#include "request/tracing.h"

/* MapLibre asks for no deeper tiles. */
enum { DEEPEST_ZOOM = 25 };

static bool add_words(struct blob **query, const char *name, const json_t *list) {
    char words[256] = "";
    for (size_t i = 0; i < json_array_size(list); i++)
        text_append(words, sizeof words, "%s%s", i ? "," : "",
                    json_string_value(json_array_get(list, i)));
    return url_add_pair(query, name, words);
}

static bool add_value(struct blob **query, const char *name, const json_t *value) {
    if (json_is_array(value) && json_array_size(value) == 0)
        return true;
    if (json_is_string(json_array_get(value, 0)))
        return add_words(query, name, value);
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
static void pack_world(json_t **parameters, const struct world *world, json_t *token) {
    const struct param_table *tables[] = {&world_params, &world->algorithm->params};
    for (size_t i = 0; i < COUNT(tables); i++) {
        for (const struct param *param = tables[i]->params;
             param < tables[i]->params + tables[i]->count; param++)
            if (param->type != PARAM_BLOB && strcmp(param->name, "algorithm") != 0 &&
                strcmp(param->name, "revision") != 0)
                json_object_del(*parameters, param->name);
    }
    json_put(parameters, "world", json_incref(token));
}

/* The URL spells out every resolved value, so its tiles outlast a change to a preset. */
static json_t *tile_url(const struct tile_source *source, const struct call *call) {
    const struct request *request = &source->request;
    json_t *parameters = request_to_json(request), *value, *url = NULL;
    if (wants_token(parameters))
        pack_world(&parameters, &request->world, source->token);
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

static int deepest_zoom(const struct request *request) {
    int zoom = MIN(world_deepest_zoom(&request->world), DEEPEST_ZOOM);
    double finest = data_finest_spacing(&request->data);
    while (zoom > 0 && ldexp(request->placement.window.spacing, -zoom) < finest)
        zoom--;
    return zoom;
}

static void add_raster_members(json_t **object, const struct request *request) {
    if (!request->format->write_features)
        json_put(object, "tileSize", json_integer(request->tile_size));
    if (request->data.packing && request->data.packing->is_encoding)
        json_put(object, "encoding", json_string(request->data.packing->name));
}

json_t *tile_source_json(const struct tile_source *source, const struct call *call) {
    json_t *object = json_pack("{s[o] si si}", "tiles", tile_url(source, call), "minzoom", 0,
                               "maxzoom", deepest_zoom(&source->request));
    add_raster_members(&object, &source->request);
    return object;
}

static json_t *vector_layer(const struct feature_info *info, int first_zoom, int last_zoom) {
    static const char *const types[] = {
        [PROPERTY_NUMBER] = "Number", [PROPERTY_BOOLEAN] = "Boolean", [PROPERTY_WORD] = "String"};
    json_t *fields = json_object();
    char description[400] = "";
    text_append(description, sizeof description, "%s", info->description);
    for (const struct property *property = info->properties; property->name; property++) {
        json_put(&fields, property->name, json_string(types[property->type]));
        text_append(description, sizeof description, " %s: %s.", property->name,
                    property->description);
    }
    return json_pack("{ss ss si si so}", "id", info->name, "description", description, "minzoom",
                     first_zoom, "maxzoom", last_zoom, "fields", fields);
}

static const char *subject_of(const struct request *request) {
    return request->data.packing    ? layer_info(request->data.layers[0])->name
           : request->picture.style ? request->picture.style->name
                                    : request->output->name;
}

json_t *tile_source_about(const struct request *request, int first_zoom, int last_zoom) {
    const struct algorithm *algorithm = request->world.algorithm;
    json_t *about = json_pack(
        "{so so so ss}", "name", json_sprintf("terraind %s", algorithm->name), "description",
        json_sprintf("Generated terrain, as %s tiles. %s", subject_of(request),
                     algorithm->description),
        "version", json_sprintf("%d.0.0", algorithm->revision), "format",
        request->format->tile_type ? request->format->tile_type : request->format->media_type);
    add_raster_members(&about, request);
    if (!request->format->write_features)
        return about;
    json_t *layers = json_array();
    for (enum feature_kind kind = 0; kind < FEATURE_KINDS; kind++)
        if (tracing_kinds(&request->own) & 1U << kind)
            json_push(&layers, vector_layer(&feature_infos[kind], first_zoom, last_zoom));
    json_put(&about, "vector_layers", layers);
    return about;
}

static bool fits_a_url(struct tile_source *source, struct error *error) {
    const struct world *world = &source->request.world;
    for (size_t i = 0; i < world->own.table->count; i++) {
        const struct param *param = &world->own.table->params[i];
        if (param->type == PARAM_BLOB && world->own.values[i].bytes && !world->own.values[i].held)
            return error_invalid(
                error, param->name,
                "a tile's URL cannot hold %s; put it in a preset, and ask for that", param->name);
    }
    if (!(source->token = token_of(world)))
        return error_no_memory(error);
    size_t length = json_string_length(source->token);
    return length <= TOKEN_MAX ||
           error_invalid(
               error, "guide",
               "this guide packs into %zu letters, and a tile's URL holds %d; use fewer points",
               length, TOKEN_MAX);
}

const struct format *tile_source_format(const struct call *call, struct error *error) {
    struct settings settings = {0};
    if (!call->base_url) {
        error_invalid(error, NULL,
                      "the server's address is not known: send a valid Host header, or set "
                      "--public-url");
        return NULL;
    }
    if (!presets_apply(call->policy->presets, call->args, error) ||
        !settings_read(&settings, &map_params, call->args, error))
        return NULL;
    return format_named(CONTENT_ANY,
                        param_word(&map_params.params[0], (size_t)settings_word(&settings, 0)));
}

bool tile_source_read(struct tile_source *source, const struct call *call,
                      const struct output *output, const struct format *format,
                      struct error *error) {
    struct target target = {output, format, .is_tile = true};
    return files_read_request(&source->request, call->policy, &target, call->args, error) &&
           fits_a_url(source, error);
}

void tile_source_clear(struct tile_source *source) {
    request_clear(&source->request);
    json_decref(source->token);
}
