/* /v1/openapi.json: OpenAPI 3.1, from the route list and the parameter tables. */
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "base/version.h"
#include "engine/products/products.h"
#include "engine/request/presets.h"
#include "engine/request/vocabulary.h"
#include "params/schema.h"

static json_t *declared_schema(const struct param *param) {
    struct value fallback = param_default(param);
    return schema_of(param, param->fallback ? &fallback : NULL);
}

static void add_group(json_t **schemas, const struct param_table *table, const char *group) {
    for (size_t i = 0; i < table->count; i++) {
        const struct param *param = &table->params[i];
        json_t *schema = declared_schema(param);
        json_put(&schema, "x-group", json_string(group));
        json_put(schemas, param->name, schema);
    }
}

/* A name that several algorithms, styles or views share gets a schema that allows any of them. */
static void add_owned(json_t **schemas, const struct param_table *table, const char *kind,
                      const char *owner) {
    for (size_t i = 0; i < table->count; i++) {
        const struct param *param = &table->params[i];
        if (!json_object_get(*schemas, param->name))
            json_put(schemas, param->name, json_pack("{s[]}", "anyOf"));
        json_t *schema = declared_schema(param);
        json_put(&schema, "title", json_sprintf("%s=%s", kind, owner));
        json_t *choices = json_object_get(json_object_get(*schemas, param->name), "anyOf");
        if (json_array_append_new(choices, schema) != 0)
            json_put(schemas, param->name, NULL);
    }
}

static json_t *points_schema(void) {
    return json_pack("{ss ss ss s{ss s{ss} si si}}", "type", "array", "description",
                     "Instead of x and y: [[x,y],...], as JSON text in a query.", "x-group",
                     "Point", "items", "type", "array", "items", "type", "number", "minItems", 2,
                     "maxItems", 2);
}

/* The schema of every parameter that a route takes, by name. Tiles ignore a window, and it is left
 * out of theirs because its x and y would clash with those in the path. */
static json_t *parameters_of(enum route_kind kind) {
    bool is_tiled = kind == ROUTE_TILE || kind == ROUTE_TILE_JSON || kind == ROUTE_STYLE_JSON;
    json_t *schemas = json_object();
    add_group(&schemas, &world_params, "World");
    add_group(&schemas, &preset_params, "World");
    if (!is_tiled)
        add_group(&schemas, &frame_params, "Window");
    add_group(&schemas, &data_params, "Data");
    add_group(&schemas, &picture_params, "Picture");
    for (size_t i = 0; algorithm_at(i); i++)
        add_owned(&schemas, &algorithm_at(i)->params, "algorithm", algorithm_at(i)->name);
    for (size_t i = 0; style_at(i); i++)
        add_owned(&schemas, &style_at(i)->params, "style", style_at(i)->name);
    for (size_t i = 0; view_at(i); i++)
        add_owned(&schemas, &view_at(i)->params, "view", view_at(i)->name);
    if (is_tiled || kind == ROUTE_BATCH)
        add_group(&schemas, &tile_params, "Tile");
    if (kind == ROUTE_BATCH)
        add_group(&schemas, &entry_params, "Batch entry");
    if (kind == ROUTE_POINT)
        json_put(&schemas, "points", points_schema());
    return schemas;
}

static json_t *reference(const char *section, const char *name) {
    return json_pack("{so}", "$ref", json_sprintf("#/components/%s/%s", section, name));
}

static json_t *query_parameters(enum route_kind kind) {
    json_t *schemas = parameters_of(kind), *list = schemas ? json_array() : NULL, *schema;
    const char *name;
    json_object_foreach (schemas, name, schema) {
        json_push(&list, reference("parameters", name));
    }
    json_decref(schemas);
    return list;
}

static json_t *request_body(enum route_kind kind) {
    json_t *schemas = parameters_of(kind), *members = schemas ? json_object() : NULL, *schema;
    const char *name;
    json_object_foreach (schemas, name, schema) {
        json_put(&members, name, reference("schemas", name));
    }
    json_decref(schemas);
    json_t *body = json_pack("{ss so}", "type", "object", "properties", members);
    if (kind == ROUTE_BATCH)
        body =
            json_pack("{ss s[s] s{sO s{ss so}}}", "type", "object", "required", "requests",
                      "properties", "defaults", body, "requests", "type", "array", "items", body);
    return json_pack("{sb s{s{so}}}", "required", kind == ROUTE_BATCH, "content",
                     "application/json", "schema", body);
}

static const char *media_type(enum route_kind kind, const char *extension) {
    if (!extension)
        return "application/json";
    if (kind == ROUTE_BATCH)
        return strcmp(extension, "zip") == 0 ? "application/zip" : "application/x-tar";
    if (strcmp(extension, "png") == 0)
        return picture_format.media_type;
    return format_for_extension(extension)->media_type;
}

/* Its id is the method and the words of the path: get_v1_tiles_z_x_y_png. */
static json_t *operation(const char *method, const char *path, const char *summary,
                         json_t *responses) {
    char id[96] = "";
    text_append(id, sizeof id, "%s", method);
    for (const char *at = path; *at;) {
        int length = (int)strcspn(at, "/{}@.");
        if (length > 0)
            text_append(id, sizeof id, "_%.*s", length, at);
        at += MAX(length, 1);
    }
    return json_pack("{ss ss so}", "operationId", id, "summary", summary, "responses", responses);
}

static json_t *success(const char *description, const char *media) {
    return json_pack("{ss s{s{}}}", "description", description, "content", media);
}

static json_t *responses_with(json_t *result) {
    return json_pack("{so so}", "200", result, "default", reference("responses", "problem"));
}

static json_t *window_headers(void) {
    static const char *const facts[][2] = {
        {"X-Terrain-X", "Metres east of the origin, of the western column."},
        {"X-Terrain-Y", "Metres south of the origin, of the northern row."},
        {"X-Terrain-Width", "Columns."},
        {"X-Terrain-Height", "Rows."},
        {"X-Terrain-Spacing", "Metres between samples."},
        {"X-Terrain-Min", "What 0 stands for in a 16-bit format."},
        {"X-Terrain-Max", "What 65535 stands for in a 16-bit format."},
    };
    json_t *headers = json_object();
    for (size_t i = 0; i < COUNT(facts); i++)
        json_put(&headers, facts[i][0],
                 json_pack("{ss s{ss}}", "description", facts[i][1], "schema", "type", "number"));
    return headers;
}

static json_t *route_responses(enum route_kind kind, const char *extension) {
    const char *media = media_type(kind, extension);
    bool has_parts = kind <= ROUTE_HEIGHTMAP && strcmp(media, picture_format.media_type) != 0;
    json_t *result = success("The result.", media);
    if (has_parts || kind == ROUTE_HEIGHTMAP)
        json_put(&result, "headers", window_headers());
    json_t *responses = responses_with(result);
    if (has_parts)
        json_put(&responses, "206", success("The bytes that a Range header asked for.", media));
    json_put(&responses, "304",
             json_pack("{ss}", "description", "The ETag in If-None-Match is current."));
    return responses;
}

static json_t *tile_place(void) {
    json_t *list = json_array();
    for (const char *const *name = WORDS("z", "x", "y"); *name; name++)
        json_push(&list, json_pack("{ss ss sb s{ss}}", "name", *name, "in", "path", "required",
                                   true, "schema", "type", "integer"));
    return list;
}

static json_t *path_item(enum route_kind kind, const char *path, const char *extension) {
    const char *summary = route_info(kind)->summary;
    json_t *item = json_object();
    if (kind == ROUTE_TILE)
        json_put(&item, "parameters", tile_place());
    if (kind != ROUTE_BATCH) {
        json_t *get = operation("get", path, summary, route_responses(kind, extension));
        if (kind < ROUTE_CATALOG)
            json_put(&get, "parameters", query_parameters(kind));
        json_put(&item, "get", get);
    }
    if (kind < ROUTE_CATALOG) {
        json_t *post = operation("post", path, summary, route_responses(kind, extension));
        json_put(&post, "requestBody", request_body(kind));
        json_put(&item, "post", post);
    }
    return item;
}

static void add_path(json_t **paths, enum route_kind kind, const char *suffix,
                     const char *extension) {
    char path[80] = "";
    text_append(path, sizeof path, "%s%s%s", route_info(kind)->path, suffix,
                *suffix ? extension : "");
    json_put(paths, path, path_item(kind, path, extension));
}

static void add_status_path(json_t **paths, const char *path, const char *summary,
                            const char *media) {
    json_t *get = operation("get", path, summary, responses_with(success("The state.", media)));
    json_put(paths, path, json_pack("{so}", "get", get));
}

static json_t *all_paths(void) {
    json_t *paths = json_object();
    for (enum route_kind kind = 0; route_info(kind); kind++) {
        const char *const *extensions = route_info(kind)->extensions;
        if (kind != ROUTE_TILE)
            add_path(&paths, kind, "", extensions ? extensions[0] : NULL);
        for (; extensions && *extensions; extensions++) {
            add_path(&paths, kind, ".", *extensions);
            if (kind == ROUTE_TILE)
                add_path(&paths, kind, "@2x.", *extensions);
        }
    }
    add_status_path(&paths, "/healthz", "Whether it is serving, and on what.", "application/json");
    add_status_path(&paths, "/metrics", "Prometheus metrics.", "text/plain");
    return paths;
}

/* A query has no way to nest lists, so a list goes in it as JSON text. */
static json_t *query_parameter(const char *name, const json_t *schema) {
    json_t *parameter = json_pack("{ss ss}", "name", name, "in", "query");
    if (json_object_get(schema, "items"))
        json_put(&parameter, "content",
                 json_pack("{s{so}}", "application/json", "schema", reference("schemas", name)));
    else
        json_put(&parameter, "schema", reference("schemas", name));
    return parameter;
}

static json_t *components(void) {
    json_t *schemas = parameters_of(ROUTE_BATCH), *parameters = json_object(), *schema;
    json_put(&schemas, "points", points_schema());
    const char *name;
    json_object_foreach (schemas, name, schema) {
        if (!param_table_find(&entry_params, name))
            json_put(&parameters, name, query_parameter(name, schema));
    }
    json_t *problem = json_pack("{ss s{s{ss} s{ss} s{ss} s{ss}}}", "type", "object", "properties",
                                "status", "type", "integer", "title", "type", "string", "detail",
                                "type", "string", "parameter", "type", "string");
    return json_pack("{so so s{s{ss s{s{so}}}}}", "schemas", schemas, "parameters", parameters,
                     "responses", "problem", "description", "What is wrong, and how to fix it.",
                     "content", "application/problem+json", "schema", problem);
}

json_t *openapi(const char *base_url) {
    return json_pack("{ss s{ss ss ss} s[{ss}] so so}", "openapi", "3.1.0", "info", "title",
                     "terraind", "version", TERRAIND_VERSION, "description",
                     "Endless terrain as map tiles, pictures and heightmaps.", "servers", "url",
                     base_url ? base_url : "..", "paths", all_paths(), "components", components());
}
