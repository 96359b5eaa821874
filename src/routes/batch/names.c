#include "routes/batch/names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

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

/* What follows the dot of v1.5 is none. */
static bool has_extension(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && dot[1 + strspn(dot + 1, "0123456789")] != '\0';
}

static void add_default_stem(struct file_name *name, const struct path *path) {
    const struct tile *tile = &path->target.tile;
    text_append(name->text, sizeof name->text, "%zu_%s", name->entry, path->route.label);
    if (path->target.is_tile)
        text_append(name->text, sizeof name->text, "_%lld_%lld_%lld", (long long)tile->zoom,
                    (long long)tile->x, (long long)tile->y);
}

bool names_choose(struct file_name *name, const char *given, const struct path *path, size_t entry,
                  const int cell[2], struct error *error) {
    const char *extension = path->target.format->extension;
    *name = (struct file_name){"", entry};
    if (given && !is_plain(given))
        return error_invalid(error, "name",
                             "name must be a plain file name, with no folder, none of \\:*?\"<>| "
                             "and no dot or dash first, not %s",
                             quote(given).text);
    if (given && !path_check_file_name(path, given, error))
        return false;
    if (given)
        snprintf(name->text, sizeof name->text, "%s", given);
    else
        add_default_stem(name, path);
    if (given && !cell && has_extension(given))
        return true;

    char *dot = strrchr(name->text, '.');
    if (dot && strcasecmp(dot + 1, extension) == 0)
        *dot = '\0';
    if (cell)
        text_append(name->text, sizeof name->text, "_x%d_y%d", cell[0], cell[1]);
    text_append(name->text, sizeof name->text, ".%s", extension);
    return true;
}

static int compare_names(const void *a, const void *b) {
    const struct file_name *one = *(const struct file_name *const *)a,
                           *other = *(const struct file_name *const *)b;
    int order = strcasecmp(one->text, other->text);
    return order ? order : (one->entry > other->entry) - (one->entry < other->entry);
}

bool names_check(const struct file_name **names, size_t count, struct error *error) {
    qsort(names, count, sizeof(struct file_name *), compare_names);
    for (size_t i = 0; i < count; i++)
        if (strcasecmp(names[i]->text, MANIFEST_NAME) == 0 ||
            (i > 0 && strcasecmp(names[i]->text, names[i - 1]->text) == 0))
            return error_invalid(
                error, "name",
                "requests[%zu]: the name %s is already taken; give each file its own",
                names[i]->entry, quote(names[i]->text).text);
    return true;
}
