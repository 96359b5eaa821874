#include "routes/routes.h"

#include <stdlib.h>

#include "routes/batch/batch.h"
#include "routes/catalog.h"
#include "routes/kit/kit.h"
#include "routes/map_style.h"
#include "routes/openapi.h"
#include "routes/points.h"
#include "routes/single.h"
#include "routes/tile_json.h"

/* They follow the routes of files. */
static const struct route others[] = {
    {"/v1/point", "The elevation, the normal and any layers at some positions.", "point",
     GROUPS_COMMON | GROUP_POINT, .plan = points_plan},
    {"/v1/batch", "Many results in one archive.", "batch", ~(GROUP_POINT | GROUP_MAP | GROUP_KIT),
     .takes_entries = true, .contents = CONTENT_FILES, .extension = "tar", .is_slow = true,
     .plan = batch_plan},
    {"/v1/kit", "All that a game engine needs for a window.", "kit", GROUPS_COMMON | GROUP_KIT,
     .contents = CONTENT_KIT, .extension = "zip", .is_slow = true, .plan = kit_plan},
    {"/v1/tile.json", "TileJSON for the tiles of these parameters.", "document",
     TILE_GROUPS | GROUP_MAP, .plan = tile_json_plan},
    {"/v1/style.json", "A MapLibre style: a world in 3D, or a topographic map.", "document",
     TILE_GROUPS | GROUP_MAP, .plan = style_json_plan},
    {"/v1/catalog", "The algorithms, layers, styles, views, outputs, formats, engines and presets.",
     "document", .plan = catalog_plan},
    {"/v1/openapi.json", "This API in OpenAPI 3.1.", "document", .is_slow = true,
     .plan = openapi_plan},
};

struct route route_at(size_t index) {
    size_t files = single_route_count();
    if (index < files)
        return single_route_at(index);
    return index - files < COUNT(others) ? others[index - files] : (struct route){NULL};
}

bool routes_call(struct call *call, const struct policy *policy, const char *target,
                 struct args *args, struct error *error) {
    *call = (struct call){policy, route_at, .args = args};
    char *path = args_add_target(args, target, error);
    bool found = path && path_parse(&call->path, route_at, path, "there is no", error);
    free(path);
    return found;
}
