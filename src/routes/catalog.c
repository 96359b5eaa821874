/* Each choice is described from a request that makes it, so its defaults are the ones in force. */
#include "routes/catalog.h"

#include "base/json.h"
#include "base/version.h"
#include "params/schema.h"
#include "request/engines.h"
#include "request/presets.h"
#include "routes/document.h"
#include "terrain/guide/shapes.h"
#include "terrain/landmark_kinds.h"

static json_t *describe_choice(const char *kind, const char *name,
                               json_t *(*describe)(const struct request *request)) {
    static const struct policy no_presets;
    struct args args = {0};
    struct request request = {0};
    struct error error;
    bool read = args_add_text(&args, kind, name, &error) &&
                request_read(&request, &no_presets, &args, 1, &error);
    json_t *described = read ? describe(&request) : NULL;
    request_clear(&request);
    args_clear(&args);
    return described;
}

/* A default that follows other values is marked, since it holds only while they are left alone. */
static void add_parameters(const struct settings *defaults, json_t **parameters) {
    schema_add(defaults, parameters);
    for (size_t i = 0; i < defaults->table->count; i++) {
        const struct param *param = &defaults->table->params[i];
        if (param->fallback)
            continue;
        json_t *schema = json_incref(json_object_get(*parameters, param->name));
        json_put(&schema, "derived", json_true());
        json_put(parameters, param->name, schema);
    }
}

/* `shared` is the table that holds the choice itself, which is left out, as its revision is. */
static json_t *entry(const char *description, int revision, const struct settings *shared,
                     const struct settings *own) {
    json_t *parameters = json_object();
    if (shared)
        add_parameters(shared, &parameters);
    add_parameters(own, &parameters);
    for (const char *const *choice = WORDS("algorithm", "revision", "style", "view"); *choice;
         choice++)
        json_object_del(parameters, *choice);
    return json_pack("{ss si so}", "description", description, "revision", revision, "parameters",
                     parameters);
}

static json_t *pair(struct interval range) {
    return json_pack("[oo]", json_from_number(range.min), json_from_number(range.max));
}

/* Takes `bounds`, and puts them in one of an entry's schemas. */
static void narrow(json_t **described, const char *name, json_t *bounds) {
    json_t *schema = json_object_get(json_object_get(*described, "parameters"), name);
    if (json_object_update_new(schema, bounds) != 0)
        json_put(described, "parameters", NULL);
}

/* Leaves out what an algorithm refuses whatever its other values are. */
static void narrow_to(json_t **described, const struct algorithm *algorithm) {
    if (algorithm->most_extent > 0)
        narrow(described, "extent",
               json_pack("{so so}", "minimum", json_from_number(algorithm->least_extent), "maximum",
                         json_from_number(algorithm->most_extent)));
    int farthest = (int)(ELEVATION_MAX - ELEVATION_MAX * WORLD_LEAST_RANGE);
    narrow(described, "min_elevation",
           algorithm->fixed_coast ? json_pack("{si si}", "maximum", 0, "exclusiveMaximum", 0)
                                  : json_pack("{si}", "maximum", farthest));
    narrow(described, "max_elevation",
           algorithm->fixed_coast ? json_pack("{si si}", "minimum", 0, "exclusiveMinimum", 0)
                                  : json_pack("{si}", "minimum", -farthest));
}

static json_t *describe_places(const struct algorithm *algorithm) {
    json_t *places = json_array();
    for (enum landmark landmark = 0; landmark < LANDMARK_NONE; landmark++)
        if (landmark_suits(landmark, algorithm))
            json_push(&places, json_string(landmark_kind(landmark)->name));
    return places;
}

static json_t *describe_guide(const struct world *world) {
    struct landform landform = world->algorithm->landform(world);
    struct guide_limits limits = guide_limits(&landform);
    return json_pack("{sf sf sf}", "least_radius", limits.radius, "least_river", limits.river,
                     "margin", limits.margin);
}

static json_t *describe_algorithm(const struct request *request) {
    const struct world *world = &request->world;
    const struct algorithm *algorithm = world->algorithm;
    json_t *described =
               entry(algorithm->description, algorithm->revision, &world->common, &world->own),
           *layers = json_object();
    EACH_LAYER (layer, layers_of(algorithm))
        if (layer_info(layer)->name)
            json_put(&layers, layer_info(layer)->name,
                     json_pack("{so}", "range", pair(layer_range(layer, world))));
    narrow_to(&described, algorithm);
    json_put(&described, "layers", layers);
    json_put(&described, "rivers", json_boolean(algorithm->layers & LAYER_BIT(LAYER_RIVERS)));
    json_put(&described, "planet", json_boolean(algorithm->is_planet));
    json_put(&described, "places", describe_places(algorithm));
    if (algorithm->landform)
        json_put(&described, "guide", describe_guide(world));
    return described;
}

static json_t *describe_style(const struct request *request) {
    const struct style *style = request->picture.style;
    json_t *described =
        entry(style->description, style->revision, NULL, &request->picture.style_settings);
    json_put(&described, "lift", json_from_number(style->lift));
    return described;
}

static json_t *describe_view(const struct request *request) {
    const struct picture *picture = &request->picture;
    return entry(picture->view->description, picture->view->revision, &picture->common,
                 &picture->view_settings);
}

/* Every word of one parameter. */
static json_t *describe_choices(const struct param_table *table, const char *kind,
                                json_t *(*describe)(const struct request *request)) {
    const struct param *param = param_table_find(table, kind);
    json_t *choices = json_object();
    for (size_t i = 0; param_word(param, i); i++)
        json_put(&choices, param_word(param, i),
                 describe_choice(kind, param_word(param, i), describe));
    return choices;
}

static json_t *describe_layers(void) {
    json_t *layers = json_object();
    for (size_t i = 0; layer_offered(i) < LAYER_COUNT; i++) {
        const struct layer_info *info = layer_info(layer_offered(i));
        json_t *classes = info->classes ? json_array() : NULL;
        for (const char *const *name = info->classes; name && *name; name++)
            json_push(&classes, json_string(*name));
        json_put(&layers, info->name,
                 json_pack("{ss ss so so*}", "description", info->description, "unit", info->unit,
                           "range", pair(info->range), "classes", classes));
    }
    return layers;
}

static json_t *extensions_of(enum content content) {
    json_t *extensions = json_array();
    for (size_t i = 0; format_holding(content, i); i++)
        json_push(&extensions, json_string(format_holding(content, i)->extension));
    return extensions;
}

static json_t *describe_outputs(void) {
    json_t *outputs = json_object();
    const struct output *output;
    for (size_t i = 0; (output = output_at(i)); i++)
        json_put(&outputs, output->name,
                 json_pack("{ss ss so ss so}", "description", output->description, "path",
                           output->path, "formats", extensions_of(output->content), "default",
                           output->extension, "tiles", extensions_of(output->in_tiles)));
    return outputs;
}

static json_t *describe_formats(void) {
    json_t *formats = json_object();
    const struct format *format;
    for (size_t i = 0; (format = format_holding(CONTENT_ANY, i)); i++)
        json_put(&formats, format->extension,
                 json_pack("{ss ss ss* sb}", "description", format->description, "media_type",
                           format->media_type, "packing", format->packing, "several_layers",
                           format->bands != BANDS_ONE));
    return formats;
}

static json_t *describe_packings(void) {
    json_t *packings = json_object();
    const struct packing *packing;
    for (size_t i = 0; (packing = packing_at(i)); i++)
        json_put(&packings, packing->name,
                 json_pack("{ss sb}", "description", packing->description, "encoding",
                           packing->is_encoding));
    return packings;
}

/* A limit that it does not have is left out. */
static json_t *describe_engine(const struct game_engine *engine) {
    json_t *sizes = json_array();
    for (const int *size = engine->sizes; *size; size++)
        json_push(&sizes, json_integer(*size));
    return json_pack("{ss so si sb so* so* so* so* ss ss ss}", "title", engine->title, "sizes",
                     sizes, "default", engine->usual_size, "square", engine->is_square, "step",
                     engine->size_step ? json_integer(engine->size_step) : NULL, "spacing",
                     isinf(engine->spacing.max) ? NULL : pair(engine->spacing), "widest",
                     json_real(engine->widest), "tallest", json_real(engine->tallest), "heights",
                     engine->extension, "normals", engine->convention, "steps", engine->steps);
}

static json_t *describe_engines(void) {
    json_t *engines = json_object();
    for (size_t i = 0; game_engine_at(i); i++)
        json_put(&engines, game_engine_at(i)->name, describe_engine(game_engine_at(i)));
    return engines;
}

static json_t *describe_presets(json_t *presets) {
    json_t *described = json_object(), *preset;
    const char *name;
    json_object_foreach (presets, name, preset) {
        const char *description = json_string_value(json_object_get(preset, "description"));
        json_put(&described, name,
                 json_pack("{ss so}", "description", description ? description : "", "parameters",
                           preset_values(preset)));
    }
    return described;
}

const struct plan *catalog_plan(const struct call *call, struct error *error) {
    if (!args_expect_none(call->args, "this route takes no parameters at all", error))
        return NULL;
    json_t *catalog = json_pack("{ss}", "version", TERRAIND_VERSION);
    json_put(&catalog, "algorithms",
             describe_choices(&world_params, "algorithm", describe_algorithm));
    json_put(&catalog, "layers", describe_layers());
    json_put(&catalog, "styles", describe_choices(&picture_params, "style", describe_style));
    json_put(&catalog, "views", describe_choices(&picture_params, "view", describe_view));
    json_put(&catalog, "outputs", describe_outputs());
    json_put(&catalog, "formats", describe_formats());
    json_put(&catalog, "packings", describe_packings());
    json_put(&catalog, "engines", describe_engines());
    json_put(&catalog, "presets", describe_presets(call->policy->presets));
    return document_plan(catalog, error);
}
