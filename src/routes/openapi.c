#include "routes/openapi.h"

#include "base/text.h"
#include "base/version.h"
#include "routes/document.h"
#include "routes/openapi_documents.h"
#include "routes/openapi_parameters.h"
#include "routes/openapi_schema.h"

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

static json_t *response(const char *description, const char *media_type, json_t *schema) {
    return json_pack("{ss so}", "description", description, "content",
                     content_of(media_type, schema));
}

static json_t *document_response(const char *path) {
    return response("The result.", "application/json", openapi_document_at(path));
}

static json_t *file_response(const char *description, const struct format *format) {
    return response(description, format->media_type,
                    json_pack("{ss ss ss}", "type", "string", "format", "binary",
                              "contentMediaType", format->media_type));
}

static json_t *responses_with(json_t *result) {
    return json_pack("{so so}", "200", result, "default", reference("responses", "problem"));
}

static json_t *header(json_t *schema, const char *description) {
    return json_pack("{ss sb so}", "description", description, "required", true, "schema", schema);
}

/* In a header, an array is its items with commas between them. */
static json_t *window_headers(void) {
    return json_pack(
        "{so so so so so so so so}", "X-Terrain-X",
        header(of_type("number"), "Metres east of the origin, of the western column."),
        "X-Terrain-Y",
        header(of_type("number"), "Metres south of the origin, of the northern row."),
        "X-Terrain-Width", header(of_type("integer"), "Columns."), "X-Terrain-Height",
        header(of_type("integer"), "Rows."), "X-Terrain-Spacing",
        header(of_type("number"), "Metres between samples."), "X-Terrain-Min",
        header(list_of(of_type("number")), "For each layer, what 0 stands for in 16 bits."),
        "X-Terrain-Max", header(list_of(of_type("number")), "What 65535 stands for, likewise."),
        "X-Terrain-Warning",
        json_pack("{ss so}", "description", "Sent if the format is too coarse for this ground.",
                  "schema", of_type("string")));
}

/* A tile with no parameters is the last output that its format holds. */
static const struct output *usual_output(const struct route *route, const struct format *format) {
    const struct output *usual = route->output;
    for (size_t i = 0; route->is_tile && output_at(i); i++)
        if (output_at(i)->in_tiles & format->contents)
            usual = output_at(i);
    return usual;
}

static json_t *route_responses(const struct route *route, const struct format *format) {
    const struct output *output = format ? usual_output(route, format) : NULL;
    bool has_parts = output && format_has_parts(format);
    json_t *result =
        !format ? document_response(route->path)
        : format->contents & CONTENT_FEATURES
            ? response("The result.", format->media_type, openapi_document_at(route->path))
            : file_response("The result.", format);
    if (output && output->groups & GROUP_DATA)
        json_put(&result, "headers", window_headers());
    json_t *responses = responses_with(result);
    if (has_parts)
        json_put(&responses, "206",
                 file_response("The bytes that a Range header asked for.", format));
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
            json_put(&get, "parameters", openapi_query(route));
        json_put(&item, "get", get);
    }
    if (route->groups) {
        json_t *post = operation("post", path, route->summary, route_responses(route, format));
        json_put(&post, "requestBody", openapi_body(route));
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

static void add_status_path(json_t **paths, const char *path, const char *summary, json_t *result) {
    json_t *get = operation("get", path, summary, responses_with(result));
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
    add_status_path(&paths, "/healthz", "Whether it is serving, and on what.",
                    document_response("/healthz"));
    add_status_path(&paths, "/metrics", "Prometheus metrics.",
                    response("The result.", "text/plain", of_type("string")));
    return paths;
}

static json_t *all_schemas(void) {
    json_t *schemas = openapi_parameter_schemas();
    openapi_add_documents(&schemas);
    return schemas;
}

static json_t *components(void) {
    return json_pack("{so so s{so}}", "schemas", all_schemas(), "parameters",
                     openapi_query_components(), "responses", "problem",
                     response("What is wrong, and how to fix it.", "application/problem+json",
                              reference("schemas", "Problem")));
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
