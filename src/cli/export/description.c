#include "cli/export/description.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/mercator.h"
#include "base/text.h"
#include "base/version.h"
#include "outputs/recipe.h"
#include "routes/tile_source.h"

#define GENERATOR "terraind "

bool description_is_revision(const char *name) {
    return strstr(name, "revision");
}

json_t *description_of(const struct request *request, bool is_doubled) {
    const struct format *format = request->format;
    struct file file = file_of(request);
    json_t *entry = json_object(), *value;
    recipe_describe(&file, &entry);
    json_t *parameters = json_object_get(entry, "parameters");
    char *text = json_dumps(parameters, JSON_COMPACT);
    json_t *about = tile_source_about(request, 0, 0);
    json_t *description = json_pack(
        "{sO sO sO ss ss ss so ss}", "name", json_object_get(about, "name"), "description",
        json_object_get(about, "description"), "format", json_object_get(about, "format"), "type",
        "baselayer", "version", numeral(request->world.algorithm->revision).text, "generator",
        GENERATOR TERRAIND_VERSION, "suffix",
        json_sprintf("%s.%s", is_doubled ? "@2x" : "", format->extension), "parameters", text);
    json_decref(about);
    const char *name;
    json_object_foreach (entry, name, value)
        if (description_is_revision(name))
            json_put(&description, name, json_string(numeral(json_number_value(value)).text));
    if (json_object_get(parameters, "encoding"))
        json_put(&description, "encoding", json_incref(json_object_get(parameters, "encoding")));
    free(text);
    json_decref(entry);
    return description;
}

const char *description_text(const json_t *description, const char *name) {
    const char *text = json_string_value(json_object_get(description, name));
    return text ? text : "";
}

bool description_is_ours(const json_t *description) {
    return strncmp(description_text(description, "generator"), GENERATOR, strlen(GENERATOR)) == 0;
}

/* Reads the first so many numbers in some text, skipping the words and commas between. */
static bool scan_numbers(const char *text, double *numbers, size_t count) {
    for (size_t i = 0; i < count; text++) {
        if (*text == '\0')
            return false;
        char *end;
        numbers[i] = strtod(text, &end);
        if (end == text)
            continue;
        if (++i < count && *end == '\0')
            return false;
        text = end;
    }
    return true;
}

bool description_is_finished_by(const json_t *stored, const struct tileset *tileset) {
    double left[6];
    return !scan_numbers(description_text(stored, "unfinished"), left, COUNT(left)) ||
           (tileset->first_zoom <= left[0] && tileset->last_zoom >= left[1] &&
            tileset->west <= left[2] && tileset->north <= left[3] && tileset->east >= left[4] &&
            tileset->south >= left[5]);
}

/* What its owner has added or renamed stays. */
json_t *description_during(json_t *stored, json_t *wanted, const struct tileset *tileset) {
    json_t *description = json_copy(stored ? stored : wanted);
    if (json_object_update_missing(description, wanted) != 0) {
        json_decref(description);
        return NULL;
    }
    json_put(&description, "parameters", json_incref(json_object_get(wanted, "parameters")));
    json_put(&description, "unfinished",
             json_sprintf("--zoom %d-%d --area=%s,%s,%s,%s", tileset->first_zoom,
                          tileset->last_zoom, numeral(tileset->west).text,
                          numeral(tileset->north).text, numeral(tileset->east).text,
                          numeral(tileset->south).text));
    return description;
}

/* A member of `count` numbers, of which the first `least` are lower limits, widened to these. */
static json_t *widened(const json_t *description, const char *name, const double *values,
                       size_t least, size_t count) {
    double before[4];
    bool had = scan_numbers(description_text(description, name), before, count);
    char text[4 * sizeof(struct numeral)] = "";
    for (size_t i = 0; i < count; i++) {
        double other = had ? before[i] : values[i];
        text_append(text, sizeof text, "%s%.12g", i ? "," : "",
                    i < least ? MIN(values[i], other) : MAX(values[i], other));
    }
    return json_string(text);
}

/* The zooms, and the bounds as far as they are on the map. */
struct extent {
    int first_zoom, last_zoom;
    double bounds[4];
};

static struct extent extent_of(const json_t *description) {
    double zooms[2] = {0};
    struct extent extent = {0};
    scan_numbers(description_text(description, "minzoom"), &zooms[0], 1);
    scan_numbers(description_text(description, "maxzoom"), &zooms[1], 1);
    scan_numbers(description_text(description, "bounds"), extent.bounds, 4);
    extent.first_zoom = (int)zooms[0];
    extent.last_zoom = (int)zooms[1];
    for (size_t i = 0; i < COUNT(extent.bounds); i++) {
        double limit = i % 2 ? MERCATOR_LATITUDE : 180;
        extent.bounds[i] = CLAMP(extent.bounds[i], -limit, limit);
    }
    return extent;
}

/* At the zoom at which the bounds are about two tiles wide. */
static json_t *center_of(const struct extent *extent) {
    const double *bounds = extent->bounds;
    double zoom = floor(log2(720 / (bounds[2] - bounds[0])));
    return json_sprintf("%.12g,%.12g,%.0f", (bounds[0] + bounds[2]) / 2,
                        (bounds[1] + bounds[3]) / 2,
                        CLAMP(zoom, extent->first_zoom, extent->last_zoom));
}

/* MBTiles has a vector tile's layers as JSON in a string. */
static void add_layers(json_t **description, const struct request *request,
                       const struct extent *extent) {
    json_t *about = tile_source_about(request, extent->first_zoom, extent->last_zoom);
    json_t *layers = json_object_get(about, "vector_layers");
    char *text = json_dumps(layers, JSON_COMPACT);
    if (layers || !about)
        json_put(description, "json", text ? json_sprintf("{\"vector_layers\":%s}", text) : NULL);
    free(text);
    json_decref(about);
}

json_t *description_after(json_t *during, const struct tiling *tiling) {
    const struct tileset *tileset = &tiling->tileset;
    double side = tileset->extent, first = tileset->first_zoom, last = tileset->last_zoom;
    double bounds[] = {
        mercator_longitude(tileset->west / side), mercator_latitude(tileset->south / side),
        mercator_longitude(tileset->east / side), mercator_latitude(tileset->north / side)};
    json_t *description = json_copy(during);
    json_object_del(description, "unfinished");
    json_put(&description, "minzoom", widened(during, "minzoom", &first, 1, 1));
    json_put(&description, "maxzoom", widened(during, "maxzoom", &last, 0, 1));
    json_put(&description, "bounds", widened(during, "bounds", bounds, 2, 4));
    struct extent extent = extent_of(description);
    json_put(&description, "center", center_of(&extent));
    add_layers(&description, &tiling->request, &extent);
    return description;
}

json_t *description_without_extent(json_t *description) {
    json_t *copy = json_copy(description);
    for (const char *const *name = WORDS("minzoom", "maxzoom", "bounds", "center", "json"); *name;
         name++)
        json_object_del(copy, *name);
    return copy;
}

json_t *description_tilejson(const json_t *description, const struct request *request,
                             const char *url) {
    struct extent extent = extent_of(description);
    const double *bounds = extent.bounds;
    double center[3] = {0};
    scan_numbers(description_text(description, "center"), center, COUNT(center));
    json_t *tilejson =
        json_pack("{ss ss ss ss si si s[ffff] s[ffi]}", "tilejson", "3.0.0", "scheme", "xyz",
                  "type", description_text(description, "type"), "generator",
                  description_text(description, "generator"), "minzoom", extent.first_zoom,
                  "maxzoom", extent.last_zoom, "bounds", bounds[0], bounds[1], bounds[2], bounds[3],
                  "center", center[0], center[1], (int)center[2]);
    json_merge(&tilejson, tile_source_about(request, extent.first_zoom, extent.last_zoom));
    if (url)
        json_put(&tilejson, "tiles",
                 json_pack("[o]", json_sprintf("%s%s{z}/{x}/{y}%s", url,
                                               url[strlen(url) - 1] == '/' ? "" : "/",
                                               description_text(description, "suffix"))));
    return tilejson;
}

json_t *description_update(json_t *old, json_t *tilejson) {
    json_t *updated = old ? json_copy(old) : json_object();
    json_merge(&updated, json_incref(tilejson));
    for (const char *const *name = WORDS("name", "description", "version"); *name; name++)
        if (json_object_get(old, *name))
            json_put(&updated, *name, json_incref(json_object_get(old, *name)));
    return updated;
}
