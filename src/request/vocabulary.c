#include "request/vocabulary.h"

#include "base/text.h"
#include "params/suggest.h"
#include "request/data.h"
#include "request/engines.h"
#include "request/placement.h"
#include "request/presets.h"
#include "request/token.h"
#include "request/tracing.h"

struct home vocabulary_at(size_t index) {
    static const struct home fixed[] = {
        {&world_params, GROUP_WORLD, "World"},
        {&preset_params, GROUP_WORLD, "World"},
        {&token_params, GROUP_WORLD, "World"},
        {&placement_params, GROUP_WINDOW, "Window"},
        {&data_params, GROUP_DATA, "Data"},
        {&lane_params, GROUP_DATA, "Data", .name = "encoding=rgba"},
        {&picture_params, GROUP_PICTURE, "Picture"},
        {&quality_params, GROUP_QUALITY, "WebP", .name = ".webp"},
        {&tracing_params, GROUP_FEATURES, "Features", .name = ".geojson and .mvt"},
        {&mesh_params, GROUP_MESH, "Mesh", .name = "/v1/mesh"},
        {&kit_params, GROUP_KIT, "Kit", .name = "/v1/kit"},
        {&map_params, GROUP_MAP, "Web map",
         .name = "/v1/tile.json and /v1/style.json; a path has an extension, and export --format"},
        {&tile_params, GROUP_TILE, "Tile", .name = "tiles; other routes take width and height"},
        {&entry_params, GROUP_ENTRY, "Batch entry", .name = "the entries of /v1/batch"},
        {&point_params, GROUP_POINT, "Point", .name = "/v1/point"},
    };
    if (index < COUNT(fixed))
        return fixed[index];
    index -= COUNT(fixed);
    for (size_t i = 0; algorithm_at(i); i++, index--)
        if (index == 0)
            return (struct home){&algorithm_at(i)->params, GROUP_WORLD, NULL, "algorithm",
                                 algorithm_at(i)->name};
    for (size_t i = 0; style_at(i); i++, index--)
        if (index == 0)
            return (struct home){&style_at(i)->params, GROUP_PICTURE, NULL, "style",
                                 style_at(i)->name};
    for (size_t i = 0; view_at(i); i++, index--)
        if (index == 0)
            return (struct home){&view_at(i)->params, GROUP_PICTURE, NULL, "view",
                                 view_at(i)->name};
    return (struct home){0};
}

/* The next home from *index on that has the name. */
static struct home next_home(const char *name, size_t *index) {
    struct home home;
    do
        home = vocabulary_at((*index)++);
    while (home.table && !param_table_find(home.table, name));
    return home;
}

const struct param *vocabulary_find(const char *name) {
    struct home home = next_home(name, &(size_t){0});
    return home.table ? param_table_find(home.table, name) : NULL;
}

static bool unknown(const char *name, struct error *error) {
    struct suggestion suggestion = {.typed = name};
    for (size_t i = 0; vocabulary_at(i).table; i++)
        suggestion_consider(&suggestion, vocabulary_at(i).table);
    if (suggestion.best)
        return error_invalid(error, name, "unknown parameter %s: did you mean \"%s\"?",
                             quote(name).text, suggestion.best);
    return error_invalid(error, name, "unknown parameter %s; /v1/catalog lists the known ones",
                         quote(name).text);
}

bool vocabulary_check(const struct args *args, struct error *error) {
    for (size_t i = 0; i < args->count; i++)
        if (!args->items[i].used && !next_home(args->items[i].name, &(size_t){0}).table)
            return unknown(args->items[i].name, error);
    return true;
}

bool vocabulary_misplaced(const char *name, const struct world *world,
                          const struct picture *picture, struct error *error) {
    struct home homes[16];
    size_t count = 0, index = 0;
    while (count < COUNT(homes) && (homes[count] = next_home(name, &index)).table)
        count++;
    if (count == 0)
        return unknown(name, error);
    char places[256] = "";
    for (size_t i = 0; i < count; i++)
        text_append_choice(places, sizeof places, homes[i].name ? homes[i].name : "", i, count);
    const char *kind = homes[0].kind;
    if (!kind)
        return error_invalid(error, name, "%s is only for %s", quote(name).text, places);
    const char *chosen = text_same_name(kind, "algorithm") ? world->algorithm->name
                         : text_same_name(kind, "style")   ? picture->style->name
                                                           : picture->view->name;
    return error_invalid(error, name, "%s is for the %s %s, not %s; leave it out or set %s",
                         quote(name).text, kind, places, chosen, kind);
}
