/* Reads a batch's entries, and refuses the whole batch for any one of them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "engine/estimate.h"
#include "engine/products/batch.h"
#include "engine/request/presets.h"
#include "engine/request/vocabulary.h"

/* A PNG's size must be known before it goes in the archive, so it is held whole in memory. */
enum { PNG_SIDE_MAX = 4097 };

struct reading {
    struct batch *batch;
    const struct policy *policy;
    json_t *defaults;
    struct estimate estimate;
};

/* One entry while it is being read. */
struct entry {
    size_t index;
    struct args args;
    struct settings settings;
    struct route route;
    char path[sizeof((struct batch_file *)0)->path];
    struct request *request;
};

/* The path may come from the defaults, but a query in it belongs to the entry's own layer. */
static bool read_path(struct entry *entry, json_t *object, json_t *defaults, struct error *error) {
    struct args both = {0};
    struct settings settings;
    bool read = args_add_object(&both, object, error);
    args_next_layer(&both);
    read = read && args_add_object(&both, defaults, error) &&
           settings_read(&settings, &entry_params, &both, error);
    if (read && !settings.values[ENTRY_PATH].text)
        read = error_invalid(error, "path", "path is missing; give one such as /v1/heightmap.r16");
    char *path =
        read ? args_add_target(&entry->args, settings.values[ENTRY_PATH].text, error) : NULL;
    read = path && route_parse(&entry->route, path, error);
    if (read)
        snprintf(entry->path, sizeof entry->path, "%s", path);
    free(path);
    args_clear(&both);
    if (read && entry->route.kind > ROUTE_IMAGE)
        return error_invalid(error, "path", "a batch holds tiles, heightmaps and images, not %s",
                             route_info(entry->route.kind)->path);
    return read;
}

/* An entry's own values win, then its preset's, then the defaults, then their preset's. */
static bool read_request(struct entry *entry, json_t *object, const struct reading *reading,
                         struct error *error) {
    struct args *args = &entry->args;
    if (!read_path(entry, object, reading->defaults, error) ||
        !args_add_object(args, object, error) ||
        !presets_apply(reading->policy->presets, args, error))
        return false;
    args_next_layer(args);
    return args_add_object(args, reading->defaults, error) &&
           settings_read(&entry->settings, &entry_params, args, error) &&
           request_read(entry->request, reading->policy, &entry->route, args, error);
}

static bool check_grid(struct entry *entry, bool *is_grid, struct error *error) {
    const struct value *columns = &entry->settings.values[ENTRY_COLUMNS];
    const struct value *rows = &entry->settings.values[ENTRY_ROWS];
    const struct request *request = entry->request;
    bool can_repeat = !request->tile_size && request->frame.window.width > 1 &&
                      request->frame.window.height > 1 &&
                      (!request_is_picture(request) || request->picture.view->in_parts);
    *is_grid = can_repeat && (value_given(columns) || value_given(rows));
    return can_repeat || (!value_own(columns) && !value_own(rows)) ||
           error_invalid(error, value_own(columns) ? "columns" : "rows",
                         "columns and rows are for heightmaps and map images of 2×2 or more");
}

static bool make_room(struct batch *batch, size_t more, const struct policy *policy,
                      struct error *error) {
    if (batch->file_count + more > (size_t)policy->batch_entries)
        return error_invalid(error, "requests", "a batch holds at most %d files; split it",
                             policy->batch_entries);
    struct batch_file *files = reallocarray(batch->files, batch->file_count + more, sizeof *files);
    if (files)
        batch->files = files;
    return files || error_no_memory(error);
}

static bool add_files(struct reading *reading, struct entry *entry, struct error *error) {
    struct batch *batch = reading->batch;
    struct request *request = entry->request;
    struct window cell = request->frame.window;
    bool is_grid;
    if (!check_grid(entry, &is_grid, error))
        return false;
    int columns = is_grid ? (int)settings_number(&entry->settings, ENTRY_COLUMNS) : 1;
    int rows = is_grid ? (int)settings_number(&entry->settings, ENTRY_ROWS) : 1;
    size_t count = (size_t)columns * (size_t)rows;
    if (!make_room(batch, count, reading->policy, error) ||
        (is_grid && !frame_repeat(&request->frame, columns, rows, error)))
        return false;
    estimate_add_request(&reading->estimate, request, &cell, count);

    /* With flip, y0 is the southern row of files, so that they stitch as their rows do. */
    bool flip = request->data.flip && !request_is_picture(request);
    for (int i = 0; i < columns * rows; i++) {
        int place[2] = {i % columns, i / columns};
        struct batch_file *file = &batch->files[batch->file_count++];
        *file = (struct batch_file){
            .request = request,
            .column = place[0] * (cell.width - 1),
            .row = (flip ? rows - 1 - place[1] : place[1]) * (cell.height - 1),
            .width = cell.width,
            .height = cell.height,
        };
        memcpy(file->path, entry->path, sizeof file->path);
        if (!batch_name_file(file, entry->settings.values[ENTRY_NAME].text, &entry->route,
                             entry->index, is_grid ? place : NULL, error))
            return false;
    }
    return true;
}

static bool check_png(const struct request *request, struct error *error) {
    const struct window *window = &request->frame.window;
    return !request->format->compressed || MAX(window->width, window->height) <= PNG_SIDE_MAX ||
           error_invalid(error, window->width > PNG_SIDE_MAX ? "width" : "height",
                         "a PNG in a batch may be at most %d a side; use columns and rows",
                         PNG_SIDE_MAX);
}

static bool read_entry(struct reading *reading, size_t index, json_t *object, struct error *error) {
    struct entry entry = {.index = index, .request = &reading->batch->product.requests[index]};
    bool read = json_is_object(object)
                    ? read_request(&entry, object, reading, error) &&
                          check_png(entry.request, error) && add_files(reading, &entry, error)
                    : error_invalid(error, "requests", "each request must be an object");
    args_clear(&entry.args);
    if (read)
        return true;
    if (error->kind == ERROR_NOT_FOUND) {
        error->kind = ERROR_INVALID;
        snprintf(error->parameter, sizeof error->parameter, "path");
    }
    return error_prefix(error, "requests[%zu]", index);
}

bool batch_read(struct batch *batch, const struct policy *policy, struct args *args,
                struct error *error) {
    const struct arg *defaults = args_take(args, "defaults"), *list = args_take(args, "requests");
    size_t count = list ? json_array_size(list->value) : 0;
    if (!args_expect_none(args, "a batch takes only defaults and requests", error))
        return false;
    if (defaults && !json_is_object(defaults->value))
        return error_invalid(error, "defaults", "defaults must be an object of parameters");
    if (count < 1 || count > (size_t)policy->batch_entries)
        return error_invalid(error, "requests",
                             "requests must be a list of 1 to %d objects, such as "
                             "[{\"path\":\"/v1/heightmap.r16\"}]",
                             policy->batch_entries);
    batch->product.requests = calloc(count, sizeof(struct request));
    if (!batch->product.requests)
        return error_no_memory(error);
    batch->product.request_count = count;

    struct reading reading = {batch, policy, defaults ? defaults->value : NULL};
    for (size_t i = 0; i < count; i++)
        if (!read_entry(&reading, i, json_array_get(list->value, i), error))
            return false;
    return batch_check_names(batch, error) &&
           estimate_check(&reading.estimate, policy, "requests",
                          "the number of requests, or their width and height", error);
}
