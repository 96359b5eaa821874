#include "engine/request/route.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "params/param.h"

#define TILES "/v1/tiles/"

static const struct route_info routes[] = {
    [ROUTE_TILE] = {TILES "{z}/{x}/{y}", WORDS("png", "r16", "raw", "f32", "npy", "tif"),
                    "One tile: a picture, or data. Add @2x after y for twice the pixels."},
    [ROUTE_HEIGHTMAP] = {"/v1/heightmap", WORDS("r16", "raw", "f32", "npy", "png", "tif"),
                         "A window of data."},
    [ROUTE_IMAGE] = {"/v1/image", WORDS("png"), "A picture of a window."},
    [ROUTE_POINT] = {"/v1/point", NULL, "The elevation and the normal at some positions."},
    [ROUTE_BATCH] = {"/v1/batch", WORDS("tar", "zip"), "Many results in one archive."},
    [ROUTE_TILE_JSON] = {"/v1/tile.json", NULL, "TileJSON for the tiles of these parameters."},
    [ROUTE_STYLE_JSON] = {"/v1/style.json", NULL, "A MapLibre style that shows a world in 3D."},
    [ROUTE_CATALOG] = {"/v1/catalog", NULL, "The algorithms, styles, views and presets."},
    [ROUTE_OPENAPI] = {"/v1/openapi.json", NULL, "This API in OpenAPI 3.1."},
};

const struct route_info *route_info(size_t kind) {
    return kind < COUNT(routes) ? &routes[kind] : NULL;
}

static bool skip(const char **at, const char *expected) {
    size_t length = strlen(expected);
    bool found = strncasecmp(*at, expected, length) == 0;
    *at += found ? length : 0;
    return found;
}

/* Too many digits give the largest value, which is refused later as out of reach. */
static bool read_integer(const char **at, int64_t *value) {
    const char *digits = *at + (**at == '-');
    size_t count = strspn(digits, "0123456789");
    *value = strtoll(*at, NULL, 10);
    *at = digits + count;
    return count > 0;
}

static bool read_extension(struct route *route, const char *rest, struct error *error) {
    const struct route_info *info = &routes[route->kind];
    size_t count = 0;
    for (; info->extensions[count]; count++) {
        route->extension = info->extensions[count];
        if (*rest ? strcasecmp(rest + 1, route->extension) == 0 : route->kind != ROUTE_TILE)
            return true;
    }
    char known[80] = "";
    for (size_t i = 0; i < count; i++)
        text_append_choice(known, sizeof known, info->extensions[i], i, count);
    return error_set(error, ERROR_NOT_FOUND, "the extension of %s must be %s, not %s", info->path,
                     known, quote(rest + (*rest != '\0')).text);
}

static bool parse_tile(struct route *route, const char *at, struct error *error) {
    route->kind = ROUTE_TILE;
    bool numbered = read_integer(&at, &route->tile.zoom) && skip(&at, "/") &&
                    read_integer(&at, &route->tile.x) && skip(&at, "/") &&
                    read_integer(&at, &route->tile.y);
    route->density = skip(&at, "@2x") ? 2 : 1;
    if (numbered && (*at == '.' || *at == '\0'))
        return read_extension(route, at, error);
    return error_set(error, ERROR_NOT_FOUND,
                     "a tile's path has three whole numbers, as in " TILES "2/1/1.png or " TILES
                     "2/1/1@2x.png");
}

bool route_parse(struct route *route, const char *path, struct error *error) {
    *route = (struct route){.density = 1};
    const char *rest = path;
    if (skip(&rest, TILES))
        return parse_tile(route, rest, error);
    char known[256] = "";
    for (size_t kind = 0; kind < COUNT(routes); kind++) {
        route->kind = (enum route_kind)kind;
        rest = path;
        if (skip(&rest, routes[kind].path)) {
            if (routes[kind].extensions && (*rest == '.' || *rest == '\0'))
                return read_extension(route, rest, error);
            if (*rest == '\0')
                return true;
        }
        text_append_choice(known, sizeof known, routes[kind].path, kind, COUNT(routes));
    }
    return error_set(error, ERROR_NOT_FOUND, "there is no %s; try %s", quote(path).text, known);
}

/* The table's own spelling, or NULL. */
static const char *known_extension(const char *name) {
    const char *dot = strrchr(name, '.');
    for (size_t kind = 0; dot && kind < COUNT(routes); kind++)
        for (const char *const *known = routes[kind].extensions; known && *known; known++)
            if (strcasecmp(dot + 1, *known) == 0)
                return *known;
    return NULL;
}

/* People call any file with no header raw. */
static bool may_be_named(const char *made, const char *named) {
    if (strcmp(named, "raw") == 0 && (strcmp(made, "r16") == 0 || strcmp(made, "f32") == 0))
        return true;
    return strcmp(made, named) == 0 || (strcmp(made, "raw") == 0 && strcmp(named, "r16") == 0);
}

bool route_check_file_name(const struct route *route, const char *name, struct error *error) {
    const char *made = route->extension ? route->extension : "json", *named = known_extension(name);
    return !named || may_be_named(made, named) ||
           error_invalid(
               error, "name",
               "the path gives .%s, but the file is named %s; give both the same extension", made,
               quote(name).text);
}
