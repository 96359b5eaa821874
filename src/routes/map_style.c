#include "routes/map_style.h"

#include "base/json.h"
#include "base/mercator.h"
#include "routes/document.h"
#include "routes/tile_source.h"

/* The layers of the topographic map. The first is the tint, whose stops are shares of the world's
 * highest elevation. */
extern const char src_routes_topographic_json[];

/* MapLibre steepens its shading by this power of a pixel's size, which it takes for the Earth's. */
#define SHADING_POWER 0.3

struct map {
    struct tile_source terrain, face; /* the second is the picture, or the features */
};

static bool read_terrain(struct tile_source *terrain, const struct call *call,
                         const struct format *format, struct error *error) {
    args_next_tier(call->args);
    if (!args_add_text(call->args, "encoding", "terrarium", error) ||
        !tile_source_read(terrain, call, &heightmap_output, format, error))
        return false;
    const struct data *data = &terrain->request.data;
    if (!data->packing->for_web_maps)
        return error_invalid(error, "encoding", "MapLibre reads encoding=terrarium or mapbox only");
    if (terrain->request.tile_size % 2)
        return error_invalid(error, "size", "MapLibre reads size=256 or 512 only");
    return (data->layers[0] == LAYER_ELEVATION && !data->flip) ||
           error_invalid(error, data->flip ? "flip" : "layer",
                         "a 3D map needs elevations with north first; leave out layer and flip");
}

/* Elevations have a flat sea, and a picture lies flat. */
static bool read_map(struct map *map, const struct call *call, struct error *error) {
    struct args *args = call->args;
    const struct format *format = tile_source_format(call, error);
    if (!format || !args_force(args, "sea", "flat", error))
        return false;
    if (format->write_features)
        return tile_source_read(&map->face, call, &features_output, format, error) &&
               read_terrain(&map->terrain, call, format_named(CONTENT_ANY, "png"), error);
    return read_terrain(&map->terrain, call, format, error) &&
           args_force(args, "lift", "0", error) &&
           tile_source_read(&map->face, call, &image_output, format, error);
}

static json_t *typed(const char *type, const struct tile_source *source, const struct call *call) {
    json_t *object = tile_source_json(source, call);
    json_put(&object, "type", json_string(type));
    return object;
}

/* The map takes tile 0/0/0 for the Earth, so heights are stretched as the ground is. */
static double stretch_of(const struct map *map) {
    return MERCATOR_EXTENT / map->terrain.request.world.extent;
}

/* MapLibre warns if terrain and hill shading share a source, so there are two. */
static json_t *draped(const struct map *map, const struct call *call) {
    json_t *sources = json_pack("{so so so}", "picture", typed("raster", &map->face, call),
                                "terrain", typed("raster-dem", &map->terrain, call), "shading",
                                typed("raster-dem", &map->terrain, call));
    json_t *layers = json_pack("[{ss ss ss} {ss ss ss s{ss}}]", "id", "picture", "type", "raster",
                               "source", "picture", "id", "shading", "type", "hillshade", "source",
                               "shading", "layout", "visibility", "none");
    return json_pack("{so so s{ss sf} si}", "sources", sources, "layers", layers, "terrain",
                     "source", "terrain", "exaggeration",
                     stretch_of(map) * map->face.request.picture.exaggeration, "pitch", 60);
}

/* A hillshade layer cannot be steepened enough for a small world, so its source is decoded with the
 * stretch in it. */
static json_t *shading_source(const struct map *map, const struct call *call) {
    const struct packing *packing = map->terrain.request.data.packing;
    double gain = pow(stretch_of(map), 1 - SHADING_POWER);
    double step = gain * packing_step(packing, packing->holds);
    json_t *source = typed("raster-dem", &map->terrain, call);
    json_merge(&source, json_pack("{ss sf sf sf sf}", "encoding", "custom", "redFactor",
                                  65536 * step, "greenFactor", 256 * step, "blueFactor", step,
                                  "baseShift", -gain * packing->holds.min));
    return source;
}

static bool is_wanted(const json_t *layer, const json_t *about) {
    const json_t *name = json_object_get(layer, "source-layer"), *listed;
    size_t i;
    json_array_foreach (json_object_get(about, "vector_layers"), i, listed)
        if (json_equal(name, json_object_get(listed, "id")))
            return true;
    return !name;
}

static json_t *topographic_layers(const struct request *request) {
    json_t *all = json_loads(src_routes_topographic_json, 0, NULL), *layer;
    json_t *about = tile_source_about(request, 0, 0);
    json_t *layers = all && about ? json_array() : NULL;
    json_t *tint =
        json_object_get(json_object_get(json_array_get(all, 0), "paint"), "color-relief-color");
    size_t i;
    for (i = 3; i < json_array_size(tint); i += 2)
        json_real_set(json_array_get(tint, i), json_real_value(json_array_get(tint, i)) *
                                                   MAX(request->world.max_elevation, 1));
    json_array_foreach (all, i, layer)
        if (is_wanted(layer, about))
            json_push(&layers, json_incref(layer));
    json_decref(all);
    json_decref(about);
    return layers;
}

static json_t *topographic(const struct map *map, const struct call *call) {
    return json_pack("{s{so so so} so}", "sources", "features", typed("vector", &map->face, call),
                     "terrain", typed("raster-dem", &map->terrain, call), "shading",
                     shading_source(map, call), "layers", topographic_layers(&map->face.request));
}

static json_t *style_json(const struct map *map, const struct call *call) {
    const struct request *face = &map->face.request;
    json_t *style = json_pack("{si so}", "version", 8, "name",
                              json_sprintf("terraind %s", face->world.algorithm->name));
    json_merge(&style, (face->format->write_features ? topographic : draped)(map, call));
    return style;
}

const struct plan *style_json_plan(const struct call *call, struct error *error) {
    struct map map = {0};
    const struct plan *plan =
        read_map(&map, call, error) ? document_plan(style_json(&map, call), error) : NULL;
    tile_source_clear(&map.terrain);
    tile_source_clear(&map.face);
    return plan;
}
