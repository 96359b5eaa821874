/* /v1/openapi.json: OpenAPI 3.1, from the route list and the parameter tables. */
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "base/version.h"
#include "engine/products/products.h"
#include "engine/request/presets.h"
#include "engine/request/vocabulary.h"
#include "params/schema.h"

static void add_table(json_t **schemas, const struct param_table *table) {
    for (const struct param *param = table->params; param < table->params + table->count; param++) {
        struct value fallback = param_default(param);
        json_put(schemas, param->name, schema_of(param, param->fallback ? &fallback : NULL));
    }
}

/* A name that several algorithms, styles or views share gets a schema that allows any of them. */
static void add_owned(json_t **schemas, const struct param_table *table, const char *kind,
                      const char *owner) {
    for (const struct param *param = table->params; param < table->params + table->count; param++) {
        if (!json_object_get(*schemas, param->name))
            json_put(schemas, param->name, json_pack("{s[]}", "anyOf"));
        struct value fallback = param_default(param);
        json_t *schema = schema_of(param, param->fallback ? &fallback : NULL);
        json_put(&schema, "title", json_sprintf("%s=%s", kind, owner));
        json_t *choices = json_object_get(json_object_get(*schemas, param->name), "anyOf");
        if (json_array_append_new(choices, schema) != 0)
            json_put(schemas, param->name, NULL);
    }
}

/* The schema of every parameter that a route takes, by name. */
static json_t *parameters_of(enum route_kind kind) {
    json_t *schemas = json_object();
    const struct param_table *groups[] = {&world_params, &preset_params, &frame_params,
                                          &data_params, &picture_params};
    for (size_t i = 0; i < COUNT(groups); i++)
        add_table(&schemas, groups[i]);
    for (size_t i = 0; algorithm_at(i); i++)
        add_owned(&schemas, &algorithm_at(i)->params, "algorithm", algorithm_at(i)->name);
    for (size_t i = 0; style_at(i); i++)
        add_owned(&schemas, &style_at(i)->params, "style", style_at(i)->name);
    for (size_t i = 0; view_at(i); i++)
        add_owned(&schemas, &view_at(i)->params, "view", view_at(i)->name);
    if (kind != ROUTE_HEIGHTMAP && kind != ROUTE_IMAGE && kind != ROUTE_POINT)
        add_table(&schemas, &tile_params);
    if (kind == ROUTE_BATCH)
        add_table(&schemas, &entry_params);
    if (kind == ROUTE_POINT)
        json_put(&schemas, "points",
                 json_pack("{s[ss] ss s{ss s{ss} si si}}", "type", "array", "string", "description",
                           "Instead of x and y: [[x,y],...], as JSON text in a query.", "items",
                           "type", "array", "items", "type", "number", "minItems", 2, "maxItems",
                           2));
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
    return json_pack("{s{s{so}}}", "content", "application/json", "schema", body);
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

static json_t *operation(const char *summary, const char *media) {
    return json_pack("{ss s{s{ss s{s{}}} s{ss} so}}", "summary", summary, "responses", "200",
                     "description", "The result.", "content", media, "304", "description",
                     "The ETag in If-None-Match is current.", "default",
                     reference("responses", "problem"));
}

static json_t *tile_place(void) {
    json_t *list = json_array();
    for (const char *const *name = WORDS("z", "x", "y"); *name; name++)
        json_push(&list, json_pack("{ss ss sb s{ss}}", "name", *name, "in", "path", "required",
                                   true, "schema", "type", "integer"));
    return list;
}

static json_t *path_item(enum route_kind kind, const char *extension) {
    const char *summary = route_info(kind)->summary, *media = media_type(kind, extension);
    json_t *item = json_object();
    if (kind == ROUTE_TILE)
        json_put(&item, "parameters", tile_place());
    if (kind != ROUTE_BATCH) {
        json_t *get = operation(summary, media);
        if (kind < ROUTE_CATALOG)
            json_put(&get, "parameters", query_parameters(kind));
        json_put(&item, "get", get);
    }
    if (kind < ROUTE_CATALOG) {
        json_t *post = operation(summary, media);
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
    json_put(paths, path, path_item(kind, extension));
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
    json_put(&paths, "/healthz",
             json_pack("{so}", "get",
                       operation("Whether it is serving, and on what.", "application/json")));
    json_put(&paths, "/metrics",
             json_pack("{so}", "get", operation("Prometheus metrics.", "text/plain")));
    return paths;
}

static json_t *components(void) {
    json_t *schemas = parameters_of(ROUTE_BATCH), *for_points = parameters_of(ROUTE_POINT);
    json_put(&schemas, "points", json_incref(json_object_get(for_points, "points")));
    json_decref(for_points);
    json_t *parameters = json_object(), *schema;
    const char *name;
    json_object_foreach (schemas, name, schema) {
        if (!param_table_find(&entry_params, name))
            json_put(&parameters, name,
                     json_pack("{ss ss so}", "name", name, "in", "query", "schema",
                               reference("schemas", name)));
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
