#include "routes/openapi_documents.h"

#include <string.h>

#include "params/schema.h"
#include "routes/openapi_schema.h"
#include "terrain/layers.h"

#define TEXT of_type("string")
#define NUMBER of_type("number")
#define WHOLE of_type("integer")
#define BOOLEAN of_type("boolean")

struct member {
    const char *name;
    json_t *schema;
    enum { REQUIRED, OPTIONAL } presence;
};

static json_t *object_of(const struct member *members) {
    json_t *properties = json_object(), *required = json_array();
    for (const struct member *member = members; member->name; member++) {
        json_put(&properties, member->name, member->schema);
        if (member->presence == REQUIRED)
            json_push(&required, json_string(member->name));
    }
    return json_pack("{ss so so}", "type", "object", "required", required, "properties",
                     properties);
}

#define OBJECT(...) object_of((const struct member[]){__VA_ARGS__, {NULL}})

static json_t *by_name(json_t *value) {
    return json_pack("{ss so}", "type", "object", "additionalProperties", value);
}

static json_t *any_object(void) {
    return by_name(json_true());
}

static json_t *extended(json_t *object, const char *name, json_t *optional) {
    if (json_object_set_new(json_object_get(object, "properties"), name, optional) != 0)
        json_put(&object, name, NULL);
    return object;
}

static json_t *point_readings(void) {
    json_t *point =
        OBJECT({"x", NUMBER}, {"y", NUMBER}, {"elevation", NUMBER}, {"normal", list_of(NUMBER)});
    for (size_t i = 0; layer_offered(i) < LAYER_COUNT; i++)
        point = extended(point, layer_info(layer_offered(i))->name, NUMBER);
    return OBJECT({"points", list_of(point)});
}

static json_t *feature_collection(void) {
    json_t *geometry = OBJECT({"type", TEXT}, {"coordinates", list_of(list_of(json_true()))});
    json_t *feature = OBJECT({"type", TEXT}, {"properties", any_object()}, {"geometry", geometry});
    return OBJECT({"type", TEXT}, {"bbox", list_of(NUMBER)}, {"features", list_of(feature)});
}

/* What TileJSON and a style's source have in common. */
#define SOURCE                                                                                     \
    {"tiles", list_of(TEXT)}, {"minzoom", WHOLE}, {"maxzoom", WHOLE},                              \
        {"tileSize", WHOLE, OPTIONAL}, {                                                           \
        "encoding", TEXT, OPTIONAL                                                                 \
    }

static json_t *tile_json(void) {
    return OBJECT({"tilejson", TEXT}, {"name", TEXT}, {"world", TEXT}, {"parameters", any_object()},
                  {"description", TEXT}, {"version", TEXT}, {"format", TEXT}, {"scheme", TEXT},
                  {"bounds", list_of(NUMBER)}, {"center", list_of(NUMBER)},
                  {"vector_layers", list_of(any_object()), OPTIONAL}, SOURCE);
}

static json_t *map_style(void) {
    json_t *source = OBJECT({"type", TEXT}, SOURCE);
    for (const char *const *name = WORDS("redFactor", "greenFactor", "blueFactor", "baseShift");
         *name; name++)
        source = extended(source, *name, NUMBER);
    json_t *layer =
        OBJECT({"id", TEXT}, {"type", TEXT}, {"source", TEXT}, {"source-layer", TEXT, OPTIONAL},
               {"filter", list_of(json_true()), OPTIONAL}, {"layout", any_object(), OPTIONAL},
               {"paint", any_object(), OPTIONAL});
    return OBJECT({"version", WHOLE}, {"name", TEXT}, {"sources", by_name(source)},
                  {"layers", list_of(layer)},
                  {"terrain", OBJECT({"source", TEXT}, {"exaggeration", NUMBER}), OPTIONAL},
                  {"pitch", NUMBER, OPTIONAL});
}

/* What an algorithm, a style and a view have in common. Each parameter is a JSON Schema. */
#define CHOICE                                                                                     \
    {"description", TEXT}, {"revision", WHOLE}, {                                                  \
        "parameters", by_name(any_object())                                                        \
    }

static json_t *catalog(void) {
    json_t *guide = OBJECT({"least_radius", NUMBER}, {"least_river", NUMBER}, {"margin", NUMBER});
    json_t *algorithm = OBJECT(CHOICE, {"layers", by_name(OBJECT({"range", schema_of_pair()}))},
                               {"rivers", BOOLEAN}, {"planet", BOOLEAN}, {"places", list_of(TEXT)},
                               {"guide", guide, OPTIONAL});
    json_t *layer = OBJECT({"description", TEXT}, {"unit", TEXT}, {"range", schema_of_pair()},
                           {"classes", list_of(TEXT), OPTIONAL});
    json_t *output = OBJECT({"description", TEXT}, {"path", TEXT}, {"formats", list_of(TEXT)},
                            {"default", TEXT}, {"tiles", list_of(TEXT)});
    json_t *format = OBJECT({"description", TEXT}, {"media_type", TEXT},
                            {"packing", TEXT, OPTIONAL}, {"several_layers", BOOLEAN});
    json_t *packing = OBJECT({"description", TEXT}, {"encoding", BOOLEAN});
    json_t *engine =
        OBJECT({"title", TEXT}, {"sizes", list_of(WHOLE)}, {"default", WHOLE}, {"square", BOOLEAN},
               {"step", WHOLE, OPTIONAL}, {"spacing", schema_of_pair(), OPTIONAL},
               {"widest", NUMBER, OPTIONAL}, {"tallest", NUMBER, OPTIONAL}, {"heights", TEXT},
               {"normals", TEXT}, {"steps", TEXT});
    json_t *preset = OBJECT({"description", TEXT}, {"parameters", any_object()});
    return OBJECT({"version", TEXT}, {"algorithms", by_name(algorithm)}, {"layers", by_name(layer)},
                  {"styles", by_name(OBJECT(CHOICE, {"lift", NUMBER}))},
                  {"views", by_name(OBJECT(CHOICE))}, {"outputs", by_name(output)},
                  {"formats", by_name(format)}, {"packings", by_name(packing)},
                  {"engines", by_name(engine)}, {"presets", by_name(preset)});
}

static json_t *api_description(void) {
    return OBJECT({"openapi", TEXT}, {"info", any_object()}, {"servers", list_of(any_object())},
                  {"paths", any_object()}, {"components", any_object()});
}

static json_t *health(void) {
    return OBJECT({"status", TEXT}, {"renderer", TEXT}, {"gpu", BOOLEAN},
                  {"no_gpu", TEXT, OPTIONAL}, {"simd", TEXT});
}

static json_t *problem(void) {
    return OBJECT({"status", WHOLE}, {"title", TEXT}, {"detail", TEXT},
                  {"parameter", TEXT, OPTIONAL});
}

/* Generators ignore letter case, so no name is a parameter's with a capital. */
static const struct {
    const char *path, *name;
    json_t *(*schema)(void);
} documents[] = {
    {"/v1/point", "PointReadings", point_readings},
    {"/v1/features", "FeatureCollection", feature_collection},
    {"/v1/tile.json", "TileJson", tile_json},
    {"/v1/style.json", "MapStyle", map_style},
    {"/v1/catalog", "Catalog", catalog},
    {"/v1/openapi.json", "ApiDescription", api_description},
    {"/healthz", "Health", health},
};

void openapi_add_documents(json_t **schemas) {
    for (size_t i = 0; i < COUNT(documents); i++)
        json_put(schemas, documents[i].name, documents[i].schema());
    json_put(schemas, "Problem", problem());
}

json_t *openapi_document_at(const char *path) {
    for (size_t i = 0; i < COUNT(documents); i++)
        if (strcmp(documents[i].path, path) == 0)
            return reference("schemas", documents[i].name);
    return any_object();
}
