#include "routes/kit/kit_files.h"

#include "base/json.h"
#include "base/text.h"
#include "request/tracing.h"

/* Any depth at all is white. */
#define MASK_RANGE "0,1e-9"

static json_t *entry(json_t *name, const char *route, const char *about, json_t *parameters) {
    json_merge(&parameters, json_pack("{so ss ss}", "name", name, "path", route, "about", about));
    return parameters;
}

static json_t *heights(const struct game_engine *engine, const char *name, const char *sea,
                       const char *about) {
    char route[32] = "";
    text_append(route, sizeof route, "/v1/heightmap.%s", engine->extension);
    return entry(json_sprintf("%s.%s", name, engine->extension), route, about,
                 json_pack("{ss sb ss}", "range", "fit", "flip", engine->south_first, "sea", sea));
}

static void add_weights(json_t **files, const struct game_engine *engine) {
    int together = engine->has_splats ? 4 : 1;
    for (int first = 0; first < COVERS; first += together) {
        char layers[64] = "", about[128] = "";
        for (int cover = first; cover < MIN(first + together, COVERS); cover++)
            text_append(layers, sizeof layers, "%s%s", cover > first ? "," : "",
                        layer_info(LAYER_ROCK + cover)->name);
        text_append(about, sizeof about,
                    engine->has_splats ? "The shares of %s, from red on." : "The share of %s.",
                    layers);
        json_push(files,
                  engine->has_splats
                      ? entry(json_sprintf("splat_%d.png", first / together), "/v1/heightmap.png",
                              about,
                              json_pack("{ss ss sb}", "layer", layers, "encoding", "rgba", "opaque",
                                        false))
                      : entry(json_sprintf("weight_%s.png", layers), "/v1/heightmap.png", about,
                              json_pack("{ss ss}", "layer", layers, "encoding", "gray8")));
    }
}

/* Lines need fewer samples than the largest kits have, and these still span the window's longer
 * side.
 */
static json_t *rivers(const struct window *window) {
    json_t *parameters = json_pack("{ss ss}", "features", "rivers", "coordinates", "local");
    int steps = MAX(window->width, window->height) - 1;
    if (steps >= TRACING_SIDE_MAX) {
        double coarser = (double)steps / (TRACING_SIDE_MAX - 1);
        json_merge(&parameters,
                   json_pack("{sf si si}", "spacing", window->spacing * coarser, "width",
                             (int)lround((window->width - 1) / coarser) + 1, "height",
                             (int)lround((window->height - 1) / coarser) + 1));
    }
    return entry(json_string("rivers.geojson"), "/v1/features",
                 "Splines that run downstream on the water, each with its width.", parameters);
}

json_t *kit_files(const struct game_engine *engine, const struct window *window, const char *sea) {
    json_t *files = json_pack(
        "[oo]", heights(engine, "height", sea, "The ground, in 16 bits."),
        heights(engine, "water_level", "flat",
                "The surface of the water, or on dry land the ground, in the same range."));
    json_push(&files, entry(json_string("water_mask.png"), "/v1/heightmap.png",
                            "White on the sea, lakes and rivers.",
                            json_pack("{ss ss ss}", "layer", "water", "encoding", "gray8", "range",
                                      MASK_RANGE)));
    add_weights(&files, engine);
    json_push(&files, entry(json_string("colour.png"), "/v1/image",
                            "The natural colours, with no light on them.",
                            json_pack("{ss sb}", "style", "natural", "lit", false)));
    json_push(&files,
              entry(json_string("normal.png"), "/v1/image", "The ground's normals.",
                    json_pack("{ss ss}", "style", "normal", "convention", engine->convention)));
    json_push(&files, rivers(window));
    if (engine->has_mesh)
        json_push(&files, entry(json_string("terrain.glb"), "/v1/mesh",
                                "The ground as a mesh, with those colours.",
                                json_pack("{ss}", "sea", sea)));
    return files;
}
