#include "request/extras.h"

#include "request/data.h"
#include "request/engines.h"
#include "request/policy.h"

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
