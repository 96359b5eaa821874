#include "request/vocabulary.h"

#include "base/text.h"
#include "params/suggest.h"
#include "request/data.h"
#include "request/engines.h"
#include "request/placement.h"
#include "request/policy.h"
#include "request/presets.h"
#include "request/token.h"
#include "request/tracing.h"

static const struct param for_entries[] = {
    [ENTRY_PATH] = {"path", PARAM_TEXT, NULL, .max = 8192,
                    .description =
                        "The route of a tile or of any other one file, with or without a query."},
    [ENTRY_NAME] = {"name", PARAM_TEXT, NULL, .max = 200,
                    .description = "The file's name in the archive."},
    [ENTRY_COLUMNS] = {"columns", PARAM_INTEGER, "1", 1, 4096,
                       .description = "Windows from west to east that share edges and one range."},
    [ENTRY_ROWS] = {"rows", PARAM_INTEGER, "1", 1, 4096,
                    .description = "Windows from north to south, likewise."},
    [ENTRY_OVERLAP] =
        {"overlap", PARAM_BOOLEAN, "true",
         .description =
             "false lays them side by side with no shared edge, as Unreal's tiled import expects."},
};

const struct param_table entry_params = PARAM_TABLE(for_entries);

static const struct param one_point = {"points", PARAM_PAIR, NULL, -WINDOW_REACH, WINDOW_REACH};

/* The route holds their number to the operator's limit. */
static const struct param for_points[] = {
    [POINT_LIST] = {"points", PARAM_LIST, NULL, 0, POINTS_MAX, .item = &one_point,
                    .example = "[[0,0],[10,20]]",
                    .description = "Instead of x and y: [[x,y],...], as JSON text in a query."},
};

const struct param_table point_params = PARAM_TABLE(for_points);

static const struct param for_quality[] = {
    {"quality", PARAM_INTEGER, "85", 0, QUALITY_LOSSLESS,
     .description = "Of a WebP picture. 100 is lossless, as data always is."},
};

const struct param_table quality_params = PARAM_TABLE(for_quality);

static const struct param for_lanes[] = {
    {"opaque", PARAM_BOOLEAN, "true",
     .description = "With fewer than four layers in encoding=rgba: alpha is 255, or else 0."},
};

const struct param_table lane_params = PARAM_TABLE(for_lanes);

static const struct param for_meshes[] = {
    [MESH_MAX_ERROR] = {"max_error", PARAM_NUMBER, "auto", 0, 1e5, WORDS("auto"),
                        .description = "The most metres by which a mesh may pass above or below a "
                                       "sample. auto suits the spacing."},
    [MESH_SEA] = {SEA_PARAM},
};

const struct param_table mesh_params = PARAM_TABLE(for_meshes);

static const char *map_format_at(size_t index) {
    const struct format *format;
    for (size_t i = 0; (format = format_holding(CONTENT_ANY, i)); i++)
        if (format->tile_type && index-- == 0)
            return format->extension;
    return NULL;
}

static const struct param for_maps[] = {
    {"format", PARAM_CHOICE, "png", .word_at = map_format_at,
     .description = "The tiles' extension."},
};

const struct param_table map_params = PARAM_TABLE(for_maps);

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
