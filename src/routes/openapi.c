#include "routes/openapi.h"

#include "base/json.h"
#include "base/text.h"
#include "base/version.h"
#include "params/parse.h"
#include "params/schema.h"
#include "routes/document.h"

static json_t *declared_schema(const struct param *param) {
    struct value fallback;
    struct error error;
    json_t *schema = parse_default(param, &fallback, &error)
                         ? schema_of(param, param->fallback ? &fallback : NULL)
                         : NULL;
    value_clear(param, &fallback);
    return schema;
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

/* The schema of every parameter in some groups, by name. */
static json_t *parameters_of(unsigned groups) {
    json_t *schemas = json_object();
    struct home home;
    for (size_t i = 0; (home = vocabulary_at(i)).table; i++) {
        if (home.group & groups && home.kind)
            add_owned(&schemas, home.table, home.kind, home.name);
        else if (home.group & groups)
            add_group(&schemas, home.table, home.title);
    }
    return schemas;
}

static json_t *reference(const char *section, const char *name) {
    return json_pack("{so}", "$ref", json_sprintf("#/components/%s/%s", section, name));
}

static json_t *query_parameters(const struct route *route) {
    json_t *schemas = parameters_of(route->groups), *list = schemas ? json_array() : NULL, *schema;
    const char *name;
    json_object_foreach (schemas, name, schema) {
        json_push(&list, reference("parameters", name));
    }
    json_decref(schemas);
    return list;
}

static json_t *request_body(const struct route *route) {
    json_t *schemas = parameters_of(route->groups), *members = schemas ? json_object() : NULL,
           *schema;
    const char *name;
    json_object_foreach (schemas, name, schema) {
        json_put(&members, name, reference("schemas", name));
    }
    json_decref(schemas);
    json_t *body = json_pack("{ss so}", "type", "object", "properties", members);
    if (route->takes_entries)
        body =
            json_pack("{ss s[s] s{sO s{ss so}}}", "type", "object", "required", "requests",
                      "properties", "defaults", body, "requests", "type", "array", "items", body);
    return json_pack("{sb s{s{so}}}", "required", route->takes_entries, "content",
                     "application/json", "schema", body);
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
        {"X-Terrain-Min", "What 0 stands for in a 16-bit format. Several layers give a list."},
        {"X-Terrain-Max", "What 65535 stands for, likewise."},
    };
    json_t *headers = json_object();
    for (size_t i = 0; i < COUNT(facts); i++)
        json_put(&headers, facts[i][0],
                 json_pack("{ss s{ss}}", "description", facts[i][1], "schema", "type", "number"));
    return headers;
}

/* A tile with no parameters is the last output that its format holds. */
static const struct output *usual_output(const struct route *route, const struct format *format) {
    const struct output *usual = route->output;
    for (size_t i = 0; route->is_tile && output_at(i); i++)
        if (output_at(i)->claims_tile && output_at(i)->content & format->contents)
            usual = output_at(i);
    return usual;
}

static json_t *route_responses(const struct route *route, const struct format *format) {
    const char *media = format ? format->media_type : "application/json";
    const struct output *output = format ? usual_output(route, format) : NULL;
    bool has_parts = output && !format->compress;
    json_t *result = success("The result.", media);
    if (output && output->groups & GROUP_DATA)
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

static json_t *path_item(const struct route *route, const char *path, const struct format *format) {
    json_t *item = json_object();
    if (route->is_tile)
        json_put(&item, "parameters", tile_place());
    if (!route->takes_entries) {
        json_t *get = operation("get", path, route->summary, route_responses(route, format));
        if (route->groups)
            json_put(&get, "parameters", query_parameters(route));
        json_put(&item, "get", get);
    }
    if (route->groups) {
        json_t *post = operation("post", path, route->summary, route_responses(route, format));
        json_put(&post, "requestBody", request_body(route));
        json_put(&item, "post", post);
    }
    return item;
}

/* `joint` goes before the extension, which is left out if that is empty. */
static void add_path(json_t **paths, const struct route *route, const char *joint,
                     const struct format *format) {
    char path[80] = "";
    text_append(path, sizeof path, "%s%s%s", route->path, joint, *joint ? format->extension : "");
    json_put(paths, path, path_item(route, path, format));
}

static void add_status_path(json_t **paths, const char *path, const char *summary,
                            const char *media) {
    json_t *get = operation("get", path, summary, responses_with(success("The state.", media)));
    json_put(paths, path, json_pack("{so}", "get", get));
}

static json_t *all_paths(route_list *routes) {
    json_t *paths = json_object();
    struct route route;
    for (size_t index = 0; (route = routes(index)).path; index++) {
        if (!route.contents || route.extension)
            add_path(&paths, &route, "",
                     route.extension ? format_named(route.contents, route.extension) : NULL);
        for (size_t i = 0; format_holding(route.contents, i); i++) {
            add_path(&paths, &route, ".", format_holding(route.contents, i));
            if (route.is_tile)
                add_path(&paths, &route, "@2x.", format_holding(route.contents, i));
        }
    }
    add_status_path(&paths, "/healthz", "Whether it is serving, and on what.", "application/json");
    add_status_path(&paths, "/metrics", "Prometheus metrics.", "text/plain");
    return paths;
}

/* A query has no way to nest lists, so a list goes in it as JSON text. One of choices has commas.
 */
static json_t *query_parameter(const char *name, const json_t *schema) {
    json_t *parameter = json_pack("{ss ss}", "name", name, "in", "query");
    if (json_object_get(schema, "items"))
        json_put(&parameter, "content",
                 json_pack("{s{so}}", "application/json", "schema", reference("schemas", name)));
    else
        json_put(&parameter, "schema", reference("schemas", name));
    if (json_object_get(json_array_get(json_object_get(schema, "anyOf"), 1), "items"))
        json_put(&parameter, "explode", json_false());
    return parameter;
}

static json_t *components(void) {
    json_t *schemas = parameters_of(~0U), *parameters = json_object(), *schema;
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

static json_t *openapi(const struct call *call) {
    return json_pack("{ss s{ss ss ss} s[{ss}] so so}", "openapi", "3.1.0", "info", "title",
                     "terraind", "version", TERRAIND_VERSION, "description",
                     "Endless terrain as map tiles, pictures and heightmaps.", "servers", "url",
                     call->base_url ? call->base_url : "..", "paths", all_paths(call->routes),
                     "components", components());
}

const struct plan *openapi_plan(const struct call *call, struct error *error) {
    return args_expect_none(call->args, "this route takes no parameters at all", error)
               ? document_plan(openapi(call), error)
               : NULL;
}
