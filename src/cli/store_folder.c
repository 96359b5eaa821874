/* A folder of z/x/y files, with the export's description in metadata.json. */
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <ftw.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/json.h"
#include "base/text.h"
#include "cli/staging.h"
#include "cli/tile_store.h"

#define METADATA_NAME "metadata.json"

struct folder {
    int descriptor;
    char suffix[16];
};

static int is_foreign(const char *path, const struct stat *facts, int type, struct FTW *place) {
    (void)facts;
    const char *name = path + place->base;
    if (type == FTW_D)
        return place->level > 2 ||
               (place->level > 0 && fnmatch("?(-)+([0-9])", name, FNM_EXTMATCH));
    if (type == FTW_F && place->level == 1)
        return strcmp(name, METADATA_NAME) != 0;
    return type != FTW_F || place->level != 3 ||
           fnmatch("?(-)+([0-9])?(@2x).[a-z][a-z0-9][a-z0-9]", name, FNM_EXTMATCH);
}

/* Only an export of ours, with nothing added to it. */
static bool may_replace(const char *path) {
    char real[PATH_MAX], name[PATH_MAX + sizeof METADATA_NAME];
    if (!realpath(path, real))
        return false;
    snprintf(name, sizeof name, "%s/" METADATA_NAME, real);
    json_t *metadata = json_load_file(name, 0, NULL);
    const char *generator = json_string_value(json_object_get(metadata, "generator"));
    bool is_ours = generator && strncmp(generator, "terraind ", 9) == 0;
    json_decref(metadata);
    return is_ours && nftw(real, is_foreign, 8, FTW_PHYS) == 0;
}

static bool write_file(const struct folder *folder, const char *name, struct slice bytes,
                       struct error *error) {
    int file = openat(folder->descriptor, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    bool written = (file >= 0 && write_all(file, slice_bytes(bytes), bytes.size)) ||
                   error_system(error, "cannot write %s", name);
    if (file >= 0 && close(file) != 0 && written)
        return error_system(error, "cannot write %s", name);
    return written;
}

static bool close_store(void *context, bool keep, struct error *error) {
    (void)error;
    struct folder *folder = context;
    close(folder->descriptor);
    free(folder);
    return keep;
}

static void *open_store(const char *path, const char *suffix, json_t *metadata,
                        struct error *error) {
    struct folder *folder = calloc(1, sizeof *folder);
    if (!folder || (folder->descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) < 0) {
        error_system(error, "cannot write %s", quote(path).text);
        free(folder);
        return NULL;
    }
    snprintf(folder->suffix, sizeof folder->suffix, "%s", suffix);
    struct blob *text = json_write(json_incref(metadata), JSON_INDENT(2));
    bool written =
        text ? write_file(folder, METADATA_NAME, slice_of(text), error) : error_no_memory(error);
    blob_release(text);
    if (written)
        return folder;
    close_store(folder, false, error);
    return NULL;
}

static bool put(void *context, struct tile tile, struct slice bytes, struct error *error) {
    const struct folder *folder = context;
    const int64_t folders[] = {tile.zoom, tile.x};
    char name[96] = "";
    for (size_t i = 0; i < COUNT(folders); i++) {
        text_append(name, sizeof name, "%" PRId64 "/", folders[i]);
        if (mkdirat(folder->descriptor, name, 0777) != 0 && errno != EEXIST)
            return error_system(error, "cannot make %s", name);
    }
    text_append(name, sizeof name, "%" PRId64 "%s", tile.y, folder->suffix);
    return write_file(folder, name, bytes, error);
}

const struct tile_store_kind folder_store = {true, may_replace, open_store, put, close_store};
