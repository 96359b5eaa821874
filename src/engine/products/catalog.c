/* /v1/catalog: what there is to choose from, straight from the parameter tables.
 *
 * Each entry is described from a request that chooses it, so its defaults are the ones in force.
 */
#include "base/json.h"
#include "base/version.h"
#include "engine/products/products.h"
#include "engine/request/presets.h"
#include "params/schema.h"

static bool choose(struct request *request, const char *kind, const char *name) {
    static const struct policy no_presets;
    struct args args = {0};
    struct error error;
    bool read = args_add_text(&args, kind, name, &error) &&
                request_read_groups(request, &no_presets, &args, 1, &error);
    args_clear(&args);
    return read;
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

/* `shared` is the table that holds the choice itself, which is left out. */
static json_t *entry(const char *description, int revision, const struct settings *shared,
                     const struct settings *own) {
    json_t *parameters = json_object();
    if (shared)
        add_parameters(shared, &parameters);
    add_parameters(own, &parameters);
    for (const char *const *choice = WORDS("algorithm", "style", "view"); *choice; choice++)
        json_object_del(parameters, *choice);
    return json_pack("{ss si so}", "description", description, "revision", revision, "parameters",
                     parameters);
}

static json_t *describe_algorithm(const struct algorithm *algorithm) {
    struct request request;
    if (!choose(&request, "algorithm", algorithm->name))
        return NULL;
    json_t *described = entry(algorithm->description, algorithm->revision, &request.world.common,
                              &request.world.own);
    json_put(&described, "rivers", json_boolean(algorithm->layers & LAYER_BIT(LAYER_RIVERS)));
    return described;
}

static json_t *describe_style(const struct style *style) {
    struct request request;
    if (!choose(&request, "style", style->name))
        return NULL;
    json_t *described =
        entry(style->description, style->revision, NULL, &request.picture.style_settings);
    json_put(&described, "lift", json_from_number(style->lift));
    return described;
}

static json_t *describe_view(const struct view *view) {
    struct request request;
    if (!choose(&request, "view", view->name))
        return NULL;
    return entry(view->description, view->revision, &request.picture.common,
                 &request.picture.view_settings);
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

json_t *catalog(const struct policy *policy) {
    json_t *algorithms = json_object(), *styles = json_object(), *views = json_object();
    for (size_t i = 0; algorithm_at(i); i++)
        json_put(&algorithms, algorithm_at(i)->name, describe_algorithm(algorithm_at(i)));
    for (size_t i = 0; style_at(i); i++)
        json_put(&styles, style_at(i)->name, describe_style(style_at(i)));
    for (size_t i = 0; view_at(i); i++)
        json_put(&views, view_at(i)->name, describe_view(view_at(i)));
    return json_pack("{ss so so so so}", "version", TERRAIND_VERSION, "algorithms", algorithms,
                     "styles", styles, "views", views, "presets",
                     describe_presets(policy->presets));
}
