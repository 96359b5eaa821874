#include "cli/export/order.h"

#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/text.h"
#include "base/url.h"
#include "cli/export/description.h"
#include "cli/local.h"
#include "cli/named_files.h"
#include "params/parse.h"
#include "routes/single.h"

enum { OUTPUT, ZOOM, AREA, BOUNDS, FORMAT, RETINA, URL, FORCE, RESUME, DRY_RUN };

static const struct tile_store_kind *const file_kinds[] = {&mbtiles_store, &pmtiles_store};

/* With those of our own formats, the extensions of names that were hardly meant for a folder. */
static const char *const other_extensions[] = {
    "pmtile", "mbtile", "gpkg", "sqlite", "sqlite3", "sqlitedb", "db",  "json", "tiff",
    "jpg",    "jpeg",   "exr",  "gz",     "tgz",     "xz",       "zst", "7z"};

static const struct format *tile_format(size_t index) {
    return format_holding(single_tile_contents(), index);
}

static const char *extension_at(size_t index) {
    return tile_format(index) ? tile_format(index)->extension : NULL;
}

const struct param order_flags[ORDER_FLAGS] = {
    [OUTPUT] = {"output", PARAM_TEXT, NULL, .max = 4000,
                .description =
                    "A name that ends in .mbtiles or .pmtiles, or else a folder for z/x/y files."},
    [ZOOM] = {"zoom", PARAM_TEXT, NULL, .max = 16,
              .description = "One zoom, or a range such as 0-6."},
    [AREA] = {"area", PARAM_TEXT, NULL, .max = 200,
              .description = "WEST,NORTH,EAST,SOUTH in metres. Defaults to tile 0/0/0."},
    [BOUNDS] = {"bounds", PARAM_TEXT, NULL, .max = 200,
                .description = "Instead of --area: WEST,SOUTH,EAST,NORTH in degrees."},
    [FORMAT] = {"format", PARAM_CHOICE, "png", .word_at = extension_at,
                .description = "The tiles' extension."},
    [RETINA] = {"2x", PARAM_BOOLEAN, "false", .description = "Makes @2x tiles."},
    [URL] = {"url", PARAM_TEXT, NULL, .max = 2000,
             .description = "Where a folder will be published, for its tile.json."},
    [FORCE] = {"force", PARAM_BOOLEAN, "false",
               .description =
                   "Makes these tiles again, or replaces an export that has other parameters."},
    [RESUME] = {"resume", PARAM_BOOLEAN, "false",
                .description = "Makes only the tiles that an earlier export lacks."},
    [DRY_RUN] = {"dry-run", PARAM_BOOLEAN, "false",
                 .description = "Says how many tiles, bytes and minutes it takes, and stops."},
};

/* Reads up to `most` numbers with a separator between, and returns how many. 0 if it cannot. */
static size_t read_numbers(const char *text, char separator, double *numbers, size_t most) {
    for (size_t count = 1; count <= most; count++) {
        const char *end = strchrnul(text, separator);
        if (!parse_number(text, (size_t)(end - text), numbers++))
            break;
        if (*end == '\0')
            return count;
        text = end + 1;
    }
    return 0;
}

static bool read_zooms(struct tileset *tileset, const char *text, struct error *error) {
    double zooms[2];
    size_t count = text ? read_numbers(text, '-', zooms, 2) : 0;
    if (count == 0 || zooms[0] > zooms[count - 1] || zooms[count - 1] > 99 ||
        zooms[0] != floor(zooms[0]) || zooms[count - 1] != floor(zooms[count - 1]))
        return error_invalid(error, "zoom", "give --zoom as one zoom or a range, such as 0-6");
    tileset->first_zoom = (int)zooms[0];
    tileset->last_zoom = (int)zooms[count - 1];
    return true;
}

static bool read_area(double area[4], const char *text, struct error *error) {
    return (read_numbers(text, ',', area, 4) == 4 && area[0] < area[2] && area[1] < area[3] &&
            MIN(area[0], area[1]) >= -WINDOW_REACH && MAX(area[2], area[3]) <= WINDOW_REACH) ||
           error_invalid(error, "area",
                         "--area is WEST,NORTH,EAST,SOUTH in metres, with y growing southwards, as "
                         "in 0,0,8192,4096; not %s",
                         quote(text).text);
}

static bool read_bounds(double area[4], const char *text, struct error *error) {
    double sides[4];
    if (read_numbers(text, ',', sides, 4) != 4 || sides[1] >= sides[3] ||
        MAX(fabs(sides[0]), fabs(sides[2])) > 180 || MAX(-sides[1], sides[3]) > 90)
        return error_invalid(error, "bounds",
                             "--bounds is WEST,SOUTH,EAST,NORTH in degrees, as in -10,35,30,60; "
                             "not %s",
                             quote(text).text);
    memcpy(area, (const double[]){sides[0], sides[3], sides[2], sides[1]}, sizeof sides);
    return sides[0] < sides[2] ||
           error_invalid(error, "bounds",
                         "--bounds must have WEST less than EAST; to cross 180°, export one side, "
                         "and then the other with --resume");
}

static bool read_extent(struct tile_area *area, const struct settings *own, struct error *error) {
    const char *metres = own->values[AREA].text, *degrees = own->values[BOUNDS].text;
    *area = (struct tile_area){{-180, 90, 180, -90}, .in_degrees = !metres};
    if (metres && degrees)
        return error_invalid(error, "bounds", "give --area or --bounds, not both");
    return metres ? read_area(area->sides, metres, error)
                  : !degrees || read_bounds(area->sides, degrees, error);
}

static bool is_file_extension(const char *extension) {
    for (size_t i = 0; i < COUNT(other_extensions); i++)
        if (strcasecmp(extension, other_extensions[i]) == 0)
            return true;
    return format_named(CONTENT_ANY, extension);
}

static bool choose_kind(struct order *order, struct error *error) {
    if (!order->output || !*order->output)
        return error_invalid(error, "output",
                             "export needs -o NAME.pmtiles, -o NAME.mbtiles or -o FOLDER");
    const char *dot = strrchr(order->output, '.'), *extension = dot ? dot + 1 : "";
    order->kind = &folder_store;
    for (size_t i = 0; i < COUNT(file_kinds); i++)
        if (strcasecmp(extension, file_kinds[i]->extension) == 0)
            order->kind = file_kinds[i];
    struct stat facts;
    return order->kind != &folder_store || !is_file_extension(extension) ||
           (stat(order->output, &facts) == 0 && S_ISDIR(facts.st_mode)) ||
           error_invalid(error, "output",
                         "export cannot write a .%s file; give -o NAME.pmtiles or NAME.mbtiles, or "
                         "end a folder's "
                         "name with /",
                         extension);
}

static bool check_store(const struct order *order, struct error *error) {
    const struct tileset *area = &order->tiling.tileset;
    const struct tile_store_kind *kind = order->kind;
    if (order->url && (kind->extension || !url_is_base(order->url)))
        return error_invalid(error, "url",
                             "--url is the address of a folder, such as https://example.com/tiles");
    if (kind->is_typed && !order->target.format->tile_type)
        return error_invalid(
            error, "format",
            "%s cannot hold %s tiles; give --format png, or export to PMTiles or a folder",
            kind->name, order->target.format->extension);
    if (!kind->deepest_zoom)
        return true;
    if (area->last_zoom > kind->deepest_zoom)
        return error_invalid(error, "zoom",
                             "%s holds zooms up to %d; give fewer, or export to a folder",
                             kind->name, kind->deepest_zoom);
    return (MIN(area->west, area->north) >= 0 && MAX(area->east, area->south) <= area->extent) ||
           error_invalid(error, "area",
                         "%s holds only the ground from 0 to extent (%s m); shrink --area, or "
                         "export to a folder",
                         order->kind->name, numeral(area->extent).text);
}

static bool read_tiles(struct order *order, const struct invocation *invocation,
                       struct error *error) {
    const struct settings *own = &invocation->own;
    struct tile_area area;
    struct args args = {0};
    order->target = (struct target){NULL, tile_format((size_t)settings_word(own, FORMAT)), true,
                                    settings_number(own, RETINA) != 0};
    order->tiling.gzips = order->kind->extension && order->target.format->is_gzipped_in_stores;
    bool read = read_zooms(&order->tiling.tileset, own->values[ZOOM].text, error) &&
                read_extent(&area, own, error) &&
                local_add_operands(&args, invocation->operands, invocation->operand_count, error) &&
                named_files_in_args(&args, error) &&
                tiling_read(&order->tiling, &area, &order->target, &order->policy, &args, error);
    args_clear(&args);
    return read;
}

bool order_read(struct order *order, const struct invocation *invocation, struct error *error) {
    const struct settings *own = &invocation->own;
    order->options = &invocation->options;
    order->output = own->values[OUTPUT].text;
    order->url = own->values[URL].text;
    order->force = settings_number(own, FORCE) != 0;
    order->resume = settings_number(own, RESUME) != 0;
    order->dry_run = settings_number(own, DRY_RUN) != 0;
    order->policy = options_policy(order->options, NULL);
    /* A server's config file or environment limits one request, and this is thousands. */
    order->policy.max_work = options_work_limit(order->options, true);
    if (!choose_kind(order, error) || !read_tiles(order, invocation, error) ||
        !check_store(order, error))
        return false;
    order->description = description_of(&order->tiling.request, order->target.is_doubled);
    return order->description || error_no_memory(error);
}

void order_clear(struct order *order) {
    tiling_clear(&order->tiling);
    json_decref(order->description);
}
