/* The names of a batch's files. They are unpacked on other people's machines, so each must be a
 * plain file name on any of them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "engine/products/batch.h"

/* Windows opens a device for these, whatever extension follows. */
static bool is_device(const char *name) {
    size_t length = strcspn(name, ".");
    bool numbered = length == 4 && name[3] >= '1' && name[3] <= '9';
    const char *const *devices = numbered ? WORDS("com", "lpt") : WORDS("con", "prn", "aux", "nul");
    for (; (numbered || length == 3) && *devices; devices++)
        if (strncasecmp(name, *devices, 3) == 0)
            return true;
    return false;
}

static bool is_plain(const char *name) {
    for (const char *at = name; *at; at++)
        if ((unsigned char)*at < ' ' || *at == 0x7f || strchr("/\\:*?\"<>|", *at))
            return false;
    return name[0] && name[0] != '.' && name[0] != '-' && name[strlen(name) - 1] != '.' &&
           !is_device(name);
}

static void default_stem(char *out, size_t size, const struct route *route, size_t entry) {
    if (route->kind == ROUTE_TILE)
        snprintf(out, size, "%zu_tile_%lld_%lld_%lld", entry, (long long)route->tile.zoom,
                 (long long)route->tile.x, (long long)route->tile.y);
    else
        snprintf(out, size, "%zu_%s", entry, route->kind == ROUTE_IMAGE ? "image" : "heightmap");
}

bool batch_name_file(struct batch_file *file, const char *given, const struct route *route,
                     size_t entry, const int cell[2], struct error *error) {
    if (given && !is_plain(given))
        return error_invalid(error, "name",
                             "name must be a plain file name, with no folder, none of \\:*?\"<>| "
                             "and no dot or dash first, not %s",
                             quote(given).text);
    if (given && !route_check_file_name(route, given, error))
        return false;
    if (given)
        snprintf(file->name, sizeof file->name, "%s", given);
    else
        default_stem(file->name, sizeof file->name, route, entry);
    if (given && !cell)
        return true;

    char *dot = strrchr(file->name, '.');
    if (dot && strcasecmp(dot + 1, route->extension) == 0)
        *dot = '\0';
    if (cell)
        text_append(file->name, sizeof file->name, "_x%d_y%d", cell[0], cell[1]);
    text_append(file->name, sizeof file->name, ".%s", route->extension);
    return true;
}

static int compare_names(const void *a, const void *b) {
    const struct batch_file *one = *(const struct batch_file *const *)a;
    const struct batch_file *other = *(const struct batch_file *const *)b;
    int order = strcasecmp(one->name, other->name);
    return order ? order : (one > other) - (one < other);
}

bool batch_check_names(const struct batch *batch, struct error *error) {
    const struct batch_file **sorted = calloc(batch->file_count, sizeof(struct batch_file *));
    if (!sorted)
        return error_no_memory(error);
    for (size_t i = 0; i < batch->file_count; i++)
        sorted[i] = &batch->files[i];
    qsort(sorted, batch->file_count, sizeof(struct batch_file *), compare_names);

    const struct batch_file *clash = NULL;
    for (size_t i = 0; i < batch->file_count && !clash; i++)
        if (strcasecmp(sorted[i]->name, MANIFEST_NAME) == 0 ||
            (i > 0 && strcasecmp(sorted[i]->name, sorted[i - 1]->name) == 0))
            clash = sorted[i];
    free(sorted);
    return !clash ||
           error_invalid(error, "name",
                         "requests[%td]: the name %s is already taken; give each file "
                         "its own",
                         clash->request - batch->product.requests, quote(clash->name).text);
}
