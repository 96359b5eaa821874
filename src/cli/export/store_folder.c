/* A folder of z/x/y files. The folder itself is never renamed, so the draft is a folder inside it.
 *
 * Every file is written under one scrap name and then renamed. The description is in
 * unfinished.json while there is work to do, and metadata.json is written last, after tile.json.
 */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/json.h"
#include "base/log.h"
#include "base/text.h"
#include "cli/export/description.h"
#include "cli/export/folder_tree.h"

/* A zoom has two digits at most. */
enum { ZOOMS = 100 };

struct folder {
    struct tile_store store;
    int root, working; /* the output, which holds the lock, and the slot's folder; or -1 */
    enum store_slot slot;
    char suffix[16];
};

static struct folder *folder_of(struct tile_store *store) {
    return CONTAINER_OF(store, struct folder, store);
}

static const char *suffix_in(const struct tile_store *store, enum store_slot slot) {
    return description_text(store->descriptions[slot], "suffix");
}

static json_t *read_description(const char *root) {
    struct file_name name = name_joined(root, "/" UNFINISHED_NAME);
    if (access(name.text, F_OK) != 0)
        name = name_joined(root, "/" FINISHED_NAME);
    json_t *description = json_load_file(name.text, 0, NULL);
    if (!description_is_ours(description)) {
        json_decref(description);
        return NULL;
    }
    if (!json_object_get(description, "suffix"))
        json_put(&description, "suffix", json_string(tree_find_suffix(root).text));
    return description;
}

static bool lock_root(struct folder *folder, struct error *error) {
    const char *root = folder->store.names[SLOT_OUTPUT].text;
    folder->root = open(root, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder->root < 0 && errno == ENOTDIR)
        return error_invalid(error, "output", "%s is a file, not a folder; choose another name",
                             quote(root).text);
    if (folder->root < 0)
        return error_system(error, "cannot open %s", quote(root).text);
    return flock(folder->root, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
           error_in_use(error, root);
}

static bool open_store(struct tile_store *store, struct error *error) {
    struct folder *folder = folder_of(store);
    const char *root = store->names[SLOT_OUTPUT].text;
    folder->root = folder->working = -1;
    store->names[SLOT_DRAFT] = name_joined(root, "/" DRAFT_NAME);
    store->first_slot = SLOT_OUTPUT;
    struct stat facts;
    if (lstat(root, &facts) != 0)
        return true;
    if (!lock_root(folder, error))
        return false;
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        store->descriptions[slot] = read_description(store->names[slot].text);
    return store->descriptions[SLOT_OUTPUT] || tree_is_empty(root) || error_foreign(error, root);
}

static bool list(struct tile_store *store, enum store_slot slot, tile_visitor *visit, void *context,
                 struct error *error) {
    return tree_list(store->names[slot].text, suffix_in(store, slot), visit, context, error);
}

static bool check_replace(struct tile_store *store, struct error *error) {
    return tree_check(store->names[SLOT_OUTPUT].text, suffix_in(store, SLOT_OUTPUT), error);
}

static bool discard(struct tile_store *store, struct error *error) {
    int root = folder_of(store)->root;
    const char *draft = store->names[SLOT_DRAFT].text;
    struct stat facts;
    if (lstat(draft, &facts) != 0)
        return true;
    if (!S_ISDIR(facts.st_mode))
        return error_foreign(error, draft);
    if (!tree_remove_tiles(draft, NULL, error))
        return false;
    unlinkat(root, DRAFT_NAME "/" SCRAP_NAME, 0);
    unlinkat(root, DRAFT_NAME "/" UNFINISHED_NAME, 0);
    return rmdir(draft) == 0 || error_system(error, "cannot delete %s", quote(draft).text);
}

static bool write_scrap(int folder, struct slice bytes, bool flush) {
    int file =
        openat(folder, SCRAP_NAME, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (file < 0)
        return false;
    bool written = write_all(file, slice_bytes(bytes), bytes.size) && (!flush || fsync(file) == 0);
    return close(file) == 0 && written;
}

static bool describe(int folder, const char *name, json_t *description, struct error *error) {
    struct blob *text =
        json_write(json_incref(description), JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    if (!text)
        return error_no_memory(error);
    bool written = (write_scrap(folder, slice_of(text), true) &&
                    renameat(folder, SCRAP_NAME, folder, name) == 0) ||
                   error_system(error, "cannot write %s", name);
    blob_release(text);
    return written;
}

static bool make_root(struct folder *folder, struct error *error) {
    const char *root = folder->store.names[SLOT_OUTPUT].text;
    if (mkdir(root, 0777) != 0 && errno != EEXIST)
        return error_system(error, "cannot write %s", quote(root).text);
    return lock_root(folder, error) && (tree_is_empty(root) || error_in_use(error, root));
}

static bool begin(struct tile_store *store, enum store_slot slot, json_t *description,
                  struct error *error) {
    struct folder *folder = folder_of(store);
    const char *name = store->names[slot].text;
    folder->slot = slot;
    snprintf(folder->suffix, sizeof folder->suffix, "%s", description_text(description, "suffix"));
    /* Nobody knows what the tiles of a draft with no description are. */
    if ((folder->root < 0 && !make_root(folder, error)) ||
        (!store->descriptions[SLOT_DRAFT] && !discard(store, error)))
        return false;
    if ((slot == SLOT_DRAFT && mkdir(name, 0777) != 0 && errno != EEXIST) ||
        (folder->working = open(name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)) < 0)
        return error_system(error, "cannot write %s", quote(name).text);
    return describe(folder->working, UNFINISHED_NAME, description, error);
}

static bool make_parents(int folder, struct tile_path path) {
    for (char *slash = path.text; (slash = strchr(slash, '/')); *slash++ = '/') {
        *slash = '\0';
        if (mkdirat(folder, path.text, 0777) != 0 && errno != EEXIST)
            return false;
    }
    return true;
}

static bool put(struct tile_store *store, struct tile tile, struct slice bytes,
                struct error *error) {
    const struct folder *folder = folder_of(store);
    struct tile_path path = tree_path(tile, folder->suffix);
    int at = folder->working;
    return (write_scrap(at, bytes, false) && (renameat(at, SCRAP_NAME, at, path.text) == 0 ||
                                              (errno == ENOENT && make_parents(at, path) &&
                                               renameat(at, SCRAP_NAME, at, path.text) == 0))) ||
           error_system(error, "cannot write %s", path.text);
}

static bool move_to_root(const struct folder *folder, int from, const char *name,
                         const char *new_name, struct error *error) {
    return renameat(from, name, folder->root, new_name) == 0 || errno == ENOENT ||
           error_system(error, "cannot put %s in place", new_name);
}

/* NULL unless terraind wrote it. */
static json_t *read_tilejson(const struct folder *folder) {
    json_t *tilejson = json_load_file(
        name_joined(folder->store.names[SLOT_OUTPUT].text, "/" TILEJSON_NAME).text, 0, NULL);
    if (description_is_ours(tilejson))
        return tilejson;
    json_decref(tilejson);
    return NULL;
}

static bool remove_tilejson(const struct folder *folder, struct error *error) {
    json_t *ours = read_tilejson(folder);
    json_decref(ours);
    return !ours || unlinkat(folder->root, TILEJSON_NAME, 0) == 0 ||
           error_system(error, "cannot delete " TILEJSON_NAME);
}

static bool write_tilejson(const struct folder *folder, json_t *tilejson, struct error *error) {
    json_t *old = read_tilejson(folder);
    if (!old && faccessat(folder->root, TILEJSON_NAME, F_OK, AT_SYMLINK_NOFOLLOW) == 0) {
        log_line(TILEJSON_NAME " is not terraind's, so it is left as it is");
        return true;
    }
    json_t *updated = description_update(old, tilejson);
    if (!json_object_get(updated, "tiles"))
        json_put(&updated, "tiles",
                 json_pack("[o]", json_sprintf("{z}/{x}/{y}%s", folder->suffix)));
    bool written = describe(folder->root, TILEJSON_NAME, updated, error);
    json_decref(old);
    json_decref(updated);
    return written;
}

/* After each step the output is a sound unfinished export: the old one with fewer and fewer tiles,
 * and then the new one with more and more. */
static bool replace_with_draft(struct folder *folder, struct error *error) {
    struct tile_store *store = &folder->store;
    const char *root = store->names[SLOT_OUTPUT].text;
    bool moved = check_replace(store, error) && remove_tilejson(folder, error) &&
                 move_to_root(folder, folder->root, FINISHED_NAME, UNFINISHED_NAME, error) &&
                 tree_remove_tiles(root, suffix_in(store, SLOT_OUTPUT), error) &&
                 move_to_root(folder, folder->working, UNFINISHED_NAME, UNFINISHED_NAME, error);
    for (int zoom = 0; moved && zoom < ZOOMS; zoom++)
        moved =
            move_to_root(folder, folder->working, numeral(zoom).text, numeral(zoom).text, error);
    return moved && discard(store, error);
}

static bool finish(struct tile_store *store, json_t *description, json_t *tilejson,
                   struct error *error) {
    struct folder *folder = folder_of(store);
    if (syncfs(folder->root) != 0)
        return error_system(error, "cannot write %s", quote(store->names[folder->slot].text).text);
    return (folder->slot == SLOT_OUTPUT || replace_with_draft(folder, error)) &&
           write_tilejson(folder, tilejson, error) &&
           describe(folder->root, FINISHED_NAME, description, error) &&
           (unlinkat(folder->root, UNFINISHED_NAME, 0) == 0 ||
            error_system(error, "cannot delete " UNFINISHED_NAME));
}

static void close_store(struct tile_store *store) {
    struct folder *folder = folder_of(store);
    if (folder->working >= 0) {
        unlinkat(folder->working, SCRAP_NAME, 0);
        close(folder->working);
    }
    if (folder->root >= 0)
        close(folder->root);
}

const struct tile_store_kind folder_store = {
    .name = "a folder",
    .size = sizeof(struct folder),
    .open = open_store,
    .list = list,
    .check_replace = check_replace,
    .discard = discard,
    .begin = begin,
    .put = put,
    .finish = finish,
    .close = close_store,
};
