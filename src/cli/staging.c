#include "cli/staging.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

static bool make_temporary(char *name, bool is_folder) {
    int file = is_folder ? -1 : mkstemp(name);
    if (is_folder ? !mkdtemp(name) : file < 0 || close(file) != 0)
        return false;
    /* Both functions make it private, which the finished result should not be. */
    mode_t mask = umask(0);
    umask(mask);
    chmod(name, (is_folder ? 0777 : 0666) & ~mask);
    return true;
}

bool staging_begin(struct staging *staging, const char *final, bool is_folder,
                   struct error *error) {
    size_t length = strlen(final);
    while (is_folder && length > 1 && final[length - 1] == '/')
        length--;
    if (!realpath(final, staging->final))
        snprintf(staging->final, sizeof staging->final, "%.*s", (int)length, final);
    snprintf(staging->temporary, sizeof staging->temporary, "%s.partial-XXXXXX", staging->final);
    if (make_temporary(staging->temporary, is_folder))
        return true;
    staging->temporary[0] = '\0';
    return error_system(error, "cannot write %s", quote(final).text);
}

static bool flush(const char *path, bool is_folder) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    bool flushed = descriptor >= 0 && (is_folder ? syncfs(descriptor) : fsync(descriptor)) == 0;
    if (descriptor >= 0)
        close(descriptor);
    return flushed;
}

/* rename() replaces a folder only if it is empty. link() stands in for RENAME_NOREPLACE, which
 * network file systems lack. */
static bool move_into_place(const struct staging *staging, bool is_folder, bool replace) {
    if (is_folder || replace)
        return rename(staging->temporary, staging->final) == 0;
    if (renameat2(AT_FDCWD, staging->temporary, AT_FDCWD, staging->final, RENAME_NOREPLACE) == 0)
        return true;
    return errno == EINVAL && link(staging->temporary, staging->final) == 0 &&
           unlink(staging->temporary) == 0;
}

bool staging_commit(struct staging *staging, bool replace, struct error *error) {
    struct stat facts;
    bool is_folder = stat(staging->temporary, &facts) == 0 && S_ISDIR(facts.st_mode);
    if (!flush(staging->temporary, is_folder))
        return error_system(error, "cannot write %s", quote(staging->final).text);
    if (move_into_place(staging, is_folder, replace)) {
        staging->temporary[0] = '\0';
        return true;
    }
    bool occupied = is_folder && replace && (errno == ENOTEMPTY || errno == EEXIST);
    return (occupied && renameat2(AT_FDCWD, staging->temporary, AT_FDCWD, staging->final,
                                  RENAME_EXCHANGE) == 0) ||
           error_system(error, "cannot put %s in place", quote(staging->final).text);
}

static int remove_entry(const char *path, const struct stat *facts, int type, struct FTW *place) {
    (void)facts, (void)type, (void)place;
    remove(path);
    return 0;
}

void staging_discard(struct staging *staging) {
    if (staging->temporary[0])
        nftw(staging->temporary, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    staging->temporary[0] = '\0';
}

bool write_all(int descriptor, const void *bytes, size_t size) {
    for (const char *at = bytes; size > 0;) {
        ssize_t written = write(descriptor, at, size);
        if (written < 0)
            return false;
        at += written;
        size -= (size_t)written;
    }
    return true;
}
