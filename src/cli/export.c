/* `terraind export`: a pyramid of tiles, as MBTiles or in a folder. */
#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/json.h"
#include "base/log.h"
#include "base/text.h"
#include "base/version.h"
#include "cli/command.h"
#include "cli/local.h"
#include "cli/progress.h"
#include "cli/signals.h"
#include "cli/staging.h"
#include "cli/tile_store.h"
#include "params/parse.h"
#include "routes/single.h"
#include "routes/tileset.h"

enum { OUTPUT, ZOOM, AREA, FORMAT, RETINA, FORCE };

static const struct format *tile_format(size_t index) {
    return format_holding(single_tile_contents(), index);
}

static const char *extension_at(size_t index) {
    return tile_format(index) ? tile_format(index)->extension : NULL;
}

static const struct param flags[] = {
    [OUTPUT] = {"output", PARAM_TEXT, NULL, .max = 4000,
                .description = "A name that ends in .mbtiles, or else a folder for z/x/y files."},
    [ZOOM] = {"zoom", PARAM_TEXT, NULL, .max = 16,
              .description = "One zoom, or a range such as 0-6."},
    [AREA] = {"area", PARAM_TEXT, NULL, .max = 200,
              .description = "WEST,NORTH,EAST,SOUTH in metres. Defaults to tile 0/0/0."},
    [FORMAT] = {"format", PARAM_CHOICE, "png", .word_at = extension_at,
                .description = "The tiles' extension."},
    [RETINA] = {"2x", PARAM_BOOLEAN, "false", .description = "Makes @2x tiles."},
    [FORCE] = {"force", PARAM_BOOLEAN, "false", .description = "Replaces an earlier export."},
};

struct exporting {
    const char *output;
    bool force;
    char suffix[16];
    const struct tile_store_kind *kind;
    void *store;
    struct tileset tileset;
    struct progress progress;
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

static const struct plan *prepare(struct exporting *job, const struct invocation *invocation,
                                  struct error *error) {
    const struct settings *own = &invocation->own;
    struct policy policy = options_policy(&invocation->options, NULL);
    const char *area_text = own->values[AREA].text;
    double area[4];
    struct args args = {0};
    const struct plan *plan = NULL;
    struct target target = {NULL, tile_format((size_t)settings_word(own, FORMAT)), true,
                            settings_number(own, RETINA) != 0};
    snprintf(job->suffix, sizeof job->suffix, "%s.%s", target.is_doubled ? "@2x" : "",
             target.format->extension);
    if (read_zooms(&job->tileset, own->values[ZOOM].text, error) &&
        (!area_text || read_area(area, area_text, error)) &&
        local_add_operands(&args, invocation->operands, invocation->operand_count, error))
        plan = tileset_plan(&job->tileset, area_text ? area : NULL, &target, &policy, &args, error);
    args_clear(&args);
    return plan;
}

static bool is_empty_folder(const char *path) {
    DIR *folder = opendir(path);
    int entries = 0;
    while (folder && entries < 3 && readdir(folder))
        entries++;
    if (folder)
        closedir(folder);
    return entries == 2;
}

static bool check_output(const struct exporting *job, struct error *error) {
    const struct tileset *area = &job->tileset;
    struct stat facts;
    if (!job->kind->is_folder &&
        (MIN(area->west, area->north) < 0 || MAX(area->east, area->south) > area->extent))
        return error_invalid(error, "area",
                             "MBTiles holds only the ground from 0 to extent (%s m); shrink "
                             "--area, or export to a folder",
                             numeral(area->extent).text);
    if (lstat(job->output, &facts) != 0 || (job->kind->is_folder && is_empty_folder(job->output)))
        return true;
    if (!job->force)
        return error_invalid(error, "output", "%s exists; give --force to replace it",
                             quote(job->output).text);
    return job->kind->may_replace(job->output) ||
           error_invalid(error, "output",
                         "%s holds more than an earlier export; choose another name",
                         quote(job->output).text);
}

static double longitude(double x, double extent) {
    return 360 * x / extent - 180;
}

static double latitude(double y, double extent) {
    return atan(sinh(PI * (1 - 2 * y / extent))) / DEGREE;
}

/* The members that MBTiles names, and the parameters that make the same tiles again. */
static json_t *describe(const struct exporting *job, const struct request *request) {
    const struct tileset *area = &job->tileset;
    const struct format *format = request->format;
    json_t *parameters = request_to_json(request);
    char *text = json_dumps(parameters, JSON_COMPACT);
    json_t *metadata = json_pack(
        "{so ss ss so so so ss so}", "name",
        json_sprintf("terraind %s", request->world.algorithm->name), "generator",
        "terraind " TERRAIND_VERSION, "format",
        format->tile_type ? format->tile_type : format->media_type, "minzoom",
        json_sprintf("%d", area->first_zoom), "maxzoom", json_sprintf("%d", area->last_zoom),
        "bounds",
        json_sprintf("%.12g,%.12g,%.12g,%.12g", longitude(area->west, area->extent),
                     latitude(area->south, area->extent), longitude(area->east, area->extent),
                     latitude(area->north, area->extent)),
        "parameters", text, "revision", json_sprintf("%d", request->world.algorithm->revision));
    if (json_object_get(parameters, "encoding"))
        json_put(&metadata, "encoding", json_incref(json_object_get(parameters, "encoding")));
    free(text);
    json_decref(parameters);
    return metadata;
}

static bool store_tile(void *context, struct slice bytes, struct error *error) {
    struct exporting *job = context;
    struct tile tile = tileset_open(&bytes);
    progress_step(&job->progress);
    return job->kind->put(job->store, tile, bytes, error);
}

static bool fill_store(struct exporting *job, const char *path, const struct options *options,
                       const struct plan *plan, struct error *error) {
    json_t *metadata = describe(job, tileset_request(plan));
    if (!metadata)
        error_no_memory(error);
    job->store = metadata ? job->kind->open(path, job->suffix, metadata, error) : NULL;
    json_decref(metadata);
    if (!job->store)
        return false;
    job->progress = progress_start(tileset_count(&job->tileset));
    bool made = local_run(options, plan, store_tile, job, error);
    progress_end(&job->progress);
    return job->kind->close(job->store, made, error);
}

static bool run_export(struct invocation *invocation, struct error *error) {
    struct exporting job = {.output = invocation->own.values[OUTPUT].text,
                            .force = settings_number(&invocation->own, FORCE) != 0};
    if (!job.output || !*job.output)
        return error_invalid(error, "output", "export needs -o NAME.mbtiles or -o FOLDER");
    const char *dot = strrchr(job.output, '.');
    job.kind = dot && strcasecmp(dot, ".mbtiles") == 0 ? &mbtiles_store : &folder_store;

    signals_hold();
    struct staging staging = {0};
    const struct plan *plan = prepare(&job, invocation, error);
    if (!plan || !check_output(&job, error) ||
        !staging_begin(&staging, job.output, job.kind->is_folder, error)) {
        plan_release(plan);
        return false;
    }
    /* The output is checked again, since a long export leaves time for files to appear there. */
    bool done = fill_store(&job, staging.temporary, &invocation->options, plan, error) &&
                check_output(&job, error) && staging_commit(&staging, job.force, error);
    staging_discard(&staging);
    plan_release(plan);
    if (done)
        log_line("wrote %zu tiles to %s", job.progress.total, quote(job.output).text);
    return done;
}

const struct command export_command = {
    .name = "export",
    .usage = "export --zoom A-B -o OUTPUT [NAME=VALUE...]",
    .summary = "Writes a pyramid of tiles, with no server.",
    .flags = PARAM_TABLE(flags),
    .run = run_export,
};
