/* What a path asks for. A plain value. */
#pragma once

#include <stdint.h>

#include "base/error.h"

enum route_kind {
    ROUTE_TILE,
    ROUTE_HEIGHTMAP,
    ROUTE_IMAGE,
    ROUTE_POINT,
    ROUTE_BATCH,
    ROUTE_TILE_JSON,
    ROUTE_STYLE_JSON,
    ROUTE_CATALOG,
    ROUTE_OPENAPI,
};

struct tile {
    int64_t zoom, x, y;
};

struct route {
    enum route_kind kind;
    const char *extension; /* one of the route's own, in lower case */
    struct tile tile;
    int density; /* 2 for an @2x tile, else 1 */
};

struct route_info {
    const char *path;
    const char *const *extensions; /* the default first; NULL for none */
    const char *summary;
};

/* NULL past the last kind. */
const struct route_info *route_info(size_t kind);

/* `path` is decoded and has no query. */
bool route_parse(struct route *route, const char *path, struct error *error);

/* Refuses to put a route's result in a file whose extension names another format. */
bool route_check_file_name(const struct route *route, const char *name, struct error *error);
