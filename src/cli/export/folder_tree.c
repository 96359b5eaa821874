#include "cli/export/folder_tree.h"

#include <errno.h>
#include <fnmatch.h>
#include <fts.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

#define ZOOM_PATTERN "@([0-9]|[1-9][0-9])"
#define NUMBER_PATTERN "@(0|?(-)[1-9]*([0-9]))"

enum role { ROLE_TILE, ROLE_FOLDER, ROLE_DESCRIPTION, ROLE_IGNORED, ROLE_FOREIGN };

struct entry {
    enum role role;
    const char *path, *relative;
    struct tile tile;
    const char *suffix;
    bool is_empty;
};

/* False ends the walk. */
typedef bool entry_visitor(void *context, const struct entry *entry, struct error *error);

struct tile_path tree_path(struct tile tile, const char *suffix) {
    struct tile_path path = {""};
    text_append(path.text, sizeof path.text, "%" PRId64 "/%" PRId64 "/%" PRId64 "%s", tile.zoom,
                tile.x, tile.y, suffix);
    return path;
}

static bool is_any_suffix(const char *suffix) {
    const char *dot = strncmp(suffix, "@2x", 3) == 0 ? suffix + 3 : suffix;
    return *dot == '.' && format_named(CONTENT_ANY, dot + 1);
}

/* Its folders' names are numbers, or the walk would not have gone into them. */
static bool read_tile(struct entry *entry, const char *suffix) {
    char *end;
    entry->tile.zoom = strtoll(entry->relative, &end, 10);
    entry->tile.x = strtoll(end + 1, &end, 10);
    entry->tile.y = strtoll(end + 1, &end, 10);
    entry->suffix = end;
    return (suffix ? strcmp(end, suffix) == 0 : is_any_suffix(end)) &&
           strcmp(tree_path(entry->tile, end).text, entry->relative) == 0;
}

static enum role role_of(const FTSENT *found, struct entry *entry, const char *suffix) {
    const char *name = found->fts_name;
    int level = found->fts_level, type = found->fts_info;
    if (level == 1 &&
        fnmatch("@(lost+found|" SCRAP_NAME "|" DRAFT_NAME ")", name, FNM_EXTMATCH) == 0)
        return ROLE_IGNORED;
    if (level == 1 && type == FTS_F &&
        fnmatch("@(" FINISHED_NAME "|" UNFINISHED_NAME "|" TILEJSON_NAME ")", name, FNM_EXTMATCH) ==
            0)
        return ROLE_DESCRIPTION;
    if (level <= 2 && (type == FTS_D || type == FTS_DP) &&
        fnmatch(level == 1 ? ZOOM_PATTERN : NUMBER_PATTERN, name, FNM_EXTMATCH) == 0)
        return ROLE_FOLDER;
    return level == 3 && type == FTS_F && read_tile(entry, suffix) ? ROLE_TILE : ROLE_FOREIGN;
}

/* Visits a folder after what it holds. It follows no link, and goes into no folder but a zoom's or
 * a column's. */
static bool walk(const char *root, const char *suffix, entry_visitor *visit, void *context,
                 struct error *error) {
    FTS *tree = fts_open((char *[]){(char *)root, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    if (!tree)
        return error_system(error, "cannot read %s", quote(root).text);
    bool going = true;
    for (FTSENT *found; going && (found = fts_read(tree));) {
        if (found->fts_level == 0)
            continue;
        const char *relative = found->fts_path + strlen(root);
        struct entry entry = {.path = found->fts_path, .relative = relative + (*relative == '/')};
        entry.role = role_of(found, &entry, suffix);
        entry.is_empty = entry.role == ROLE_TILE && found->fts_statp->st_size == 0;
        if (found->fts_info != FTS_D)
            going = visit(context, &entry, error);
        else if (entry.role != ROLE_FOLDER)
            fts_set(tree, found, FTS_SKIP);
    }
    if (going && errno != 0)
        going = error_system(error, "cannot read %s", quote(root).text);
    fts_close(tree);
    return going;
}

static bool is_ignored(void *context, const struct entry *entry, struct error *error) {
    (void)context, (void)error;
    return entry->role == ROLE_IGNORED;
}

bool tree_is_empty(const char *root) {
    return walk(root, NULL, is_ignored, NULL, &(struct error){0});
}

static bool take_suffix(void *context, const struct entry *entry, struct error *error) {
    (void)error;
    struct tile_path *suffix = context;
    if (entry->role == ROLE_TILE)
        text_append(suffix->text, sizeof suffix->text, "%s", entry->suffix);
    return entry->role != ROLE_TILE;
}

struct tile_path tree_find_suffix(const char *root) {
    struct tile_path suffix = {""};
    walk(root, NULL, take_suffix, &suffix, &(struct error){0});
    return suffix;
}

struct listing {
    tile_visitor *visit;
    void *context;
};

/* A power cut can leave a file's name without its bytes. */
static bool list_entry(void *context, const struct entry *entry, struct error *error) {
    const struct listing *listing = context;
    return entry->role != ROLE_TILE || entry->is_empty ||
           listing->visit(listing->context, entry->tile, error);
}

bool tree_list(const char *root, const char *suffix, tile_visitor *visit, void *context,
               struct error *error) {
    return walk(root, suffix, list_entry, &(struct listing){visit, context}, error);
}

static bool check_entry(void *root, const struct entry *entry, struct error *error) {
    return entry->role != ROLE_FOREIGN ||
           error_invalid(error, "output",
                         "%s holds more than an earlier export; move %s away, or choose another "
                         "name",
                         quote(root).text, quote(entry->relative).text);
}

bool tree_check(const char *root, const char *suffix, struct error *error) {
    return walk(root, suffix, check_entry, (char *)root, error);
}

static bool remove_entry(void *context, const struct entry *entry, struct error *error) {
    (void)context;
    return (entry->role != ROLE_TILE && entry->role != ROLE_FOLDER) || remove(entry->path) == 0 ||
           error_system(error, "cannot delete %s", quote(entry->path).text);
}

bool tree_remove_tiles(const char *root, const char *suffix, struct error *error) {
    return walk(root, suffix, remove_entry, NULL, error);
}
