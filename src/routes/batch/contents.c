#include "routes/batch/contents.h"

#include <stdlib.h>

#include "request/presets.h"
#include "routes/estimate.h"
#include "routes/single.h"

/* Where a file's size must be known before it goes in the archive, a compressed one is held whole.
 */
enum { COMPRESSED_SIDE_MAX = 4097 };

/* Each entry has its own copy of a guide or a base, and so has each file in the manifest. */
#define WORLDS_MAX (16 * MIB)

struct reading {
    struct contents *contents;
    const struct policy *policy;
    const struct listing *listing;
    struct estimate estimate;
    size_t worlds; /* their bytes, once for each file */
};

/* One entry while it is being read. */
struct entry {
    size_t index;
    struct args args;
    struct settings settings;
    struct path path;
    struct request *request;
    struct batch_file first; /* what all its files have in common */
};

/* The path may come from the defaults, but a query in it belongs to the entry's own tier. */
static bool read_path(struct entry *entry, json_t *object, json_t *defaults, struct error *error) {
    struct args both = {0};
    bool read = args_add_object(&both, object, error);
    args_next_tier(&both);
    read = read && args_add_object(&both, defaults, error) &&
           settings_read(&entry->settings, &entry_params, &both, error);
    args_clear(&both);
    const char *target = entry->settings.values[ENTRY_PATH].text;
    if (read && !target)
        return error_invalid(error, "path", "path is missing; give one such as /v1/heightmap.r16");
    char *path = read ? args_add_target(&entry->args, target, error) : NULL;
    read = path && path_parse(&entry->path, single_route_at, path, "a batch cannot hold", error);
    if (read)
        snprintf(entry->first.path, sizeof entry->first.path, "%s", path);
    free(path);
    return read;
}

/* An entry's own values win, then its preset's, then the defaults. A preset among those counts
 * last, and only for an entry that names none. */
static bool read_request(struct entry *entry, json_t *object, const struct reading *reading,
                         struct error *error) {
    struct args *args = &entry->args;
    if (!read_path(entry, object, reading->listing->defaults, error) ||
        !args_add_object(args, object, error) ||
        !presets_apply(reading->policy->presets, args, error))
        return false;
    args_next_tier(args);
    return args_add_object(args, reading->listing->defaults, error) &&
           settings_read(&entry->settings, &entry_params, args, error) &&
           files_read_request(entry->request, reading->policy, &entry->path.target, args, error);
}

static bool cut_first_file(struct entry *entry, const struct format *archive, struct error *error) {
    struct file file = file_of(entry->request);
    struct batch_file *first = &entry->first;
    first->width = file.window.width;
    first->height = file.window.height;
    if (!file.request->output->cut(&file, &first->cut))
        return error_no_memory(error);
    return first->cut.size != SIZE_UNKNOWN || archive->streams ||
           MAX(first->width, first->height) <= COMPRESSED_SIDE_MAX ||
           error_invalid(error, first->width > COMPRESSED_SIDE_MAX ? "width" : "height",
                         "a .%s in a .%s may be at most %d a side; use columns and rows, or .zip",
                         file.request->format->extension, archive->extension, COMPRESSED_SIDE_MAX);
}

static bool check_grid(const struct entry *entry, bool *is_grid, struct error *error) {
    const struct value *columns = &entry->settings.values[ENTRY_COLUMNS];
    const struct value *rows = &entry->settings.values[ENTRY_ROWS];
    const struct request *request = entry->request;
    bool can_repeat = !request->tile_size && !request->placement.is_indivisible &&
                      entry->first.width > 1 && entry->first.height > 1;
    *is_grid = can_repeat && (value_given(columns) || value_given(rows));
    return can_repeat || (!value_own(columns) && !value_own(rows)) ||
           error_invalid(error, value_own(columns) ? "columns" : "rows",
                         "columns and rows are for heightmaps and other windows of 2×2 or more, "
                         "not tiles or 3D views");
}

static bool make_room(const struct reading *reading, size_t more, struct error *error) {
    struct contents *contents = reading->contents;
    const struct policy *policy = reading->policy;
    if (reading->listing->is_users && contents->file_count + more > (size_t)policy->batch_entries)
        return error_invalid(error, "requests", "a batch holds at most %d files; split it",
                             policy->batch_entries);
    struct batch_file *files =
        reallocarray(contents->files, contents->file_count + more, sizeof *files);
    if (files)
        contents->files = files;
    return files || error_no_memory(error);
}

static bool add_files(struct reading *reading, struct entry *entry, struct error *error) {
    struct contents *contents = reading->contents;
    struct request *request = entry->request;
    struct window cell = request->placement.window;
    bool is_grid;
    if (!check_grid(entry, &is_grid, error))
        return false;
    int columns = is_grid ? (int)settings_number(&entry->settings, ENTRY_COLUMNS) : 1;
    int rows = is_grid ? (int)settings_number(&entry->settings, ENTRY_ROWS) : 1;
    int overlap = (int)settings_number(&entry->settings, ENTRY_OVERLAP);
    size_t count = (size_t)columns * (size_t)rows;
    if (!make_room(reading, count, error) ||
        (is_grid && !placement_repeat(&request->placement, columns, rows, overlap, error)))
        return false;
    if (reading->listing->is_users &&
        (reading->worlds += count * world_weight(&request->world)) > WORLDS_MAX)
        return error_invalid(error, "requests",
                             "the guides and bases of a batch's files may come to %zu MiB; split "
                             "it, or put a base in a preset",
                             WORLDS_MAX / MIB);
    estimate_add_files(&reading->estimate, request, &entry->first.cut, count);

    for (int i = 0; i < columns * rows; i++) {
        int place[2] = {i % columns, i / columns};
        struct batch_file *file = &contents->files[contents->file_count++];
        *file = entry->first;
        file->column = place[0] * (cell.width - overlap);
        /* With flip, y0 is the southern row of files, so that they stitch as their rows do. */
        file->row = (request->data.flip ? rows - 1 - place[1] : place[1]) * (cell.height - overlap);
        file->first_strip = contents->strip_count;
        contents->strip_count += cut_strips(&file->cut);
        struct window window = window_part(&request->placement.window, file->column, file->row,
                                           cell.width, cell.height);
        if (is_grid && !placement_can_state(&window))
            return error_invalid(error, "columns",
                                 "this grid lies too far out for x and y to give each of its files "
                                 "again; move it nearer the origin");
        if (!names_choose(&file->name, entry->settings.values[ENTRY_NAME].text, &entry->path,
                          entry->index, is_grid ? place : NULL, error))
            return false;
    }
    return true;
}

static bool read_entry(struct reading *reading, size_t index, json_t *object, struct error *error) {
    struct entry entry = {.index = index, .request = &reading->contents->requests[index]};
    bool read = json_is_object(object)
                    ? read_request(&entry, object, reading, error) &&
                          cut_first_file(&entry, reading->listing->format, error) &&
                          add_files(reading, &entry, error)
                    : error_invalid(error, "requests", "each request must be an object");
    args_clear(&entry.args);
    settings_clear(&entry.settings);
    if (read || !reading->listing->is_users)
        return read;
    if (error->kind == ERROR_NOT_FOUND) {
        error->kind = ERROR_INVALID;
        snprintf(error->parameter, sizeof error->parameter, "path");
    }
    return error_prefix(error, "requests[%zu]", index);
}

static bool check_names(const struct contents *contents, struct error *error) {
    const struct file_name **names = calloc(contents->file_count, sizeof(struct file_name *));
    for (size_t i = 0; names && i < contents->file_count; i++)
        names[i] = &contents->files[i].name;
    bool distinct =
        names ? names_check(names, contents->file_count, error) : error_no_memory(error);
    free(names);
    return distinct;
}

bool contents_read(struct contents *contents, const struct listing *listing,
                   const struct policy *policy, struct error *error) {
    size_t count = json_array_size(listing->entries);
    if (!(contents->requests = calloc(count, sizeof *contents->requests)))
        return error_no_memory(error);
    contents->request_count = count;

    struct reading reading = {contents, policy, listing};
    for (size_t i = 0; i < count; i++)
        if (!read_entry(&reading, i, json_array_get(listing->entries, i), error))
            return false;
    contents->seconds = reading.estimate.fill;
    contents->setup = reading.estimate.setup;
    return check_names(contents, error) &&
           estimate_check(&reading.estimate, policy, listing->is_users ? "requests" : "width",
                          listing->is_users ? "the number of requests, or their width and height"
                                            : "width",
                          error);
}

void contents_clear(struct contents *contents) {
    for (size_t i = 0; i < contents->request_count; i++)
        request_clear(&contents->requests[i]);
    free(contents->requests);
    free(contents->files);
}
