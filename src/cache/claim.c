#include "cache/claim.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define MARKER_NAME "terraind-cache.lock"

static const char signature[] = "terraind made " DATABASE_NAME ", and may delete it.\n";
static const char *const database_files[] = {DATABASE_NAME, DATABASE_NAME "-wal",
                                             DATABASE_NAME "-shm", DATABASE_NAME "-journal"};

static bool holds_database(int folder) {
    struct stat facts;
    for (size_t i = 0; i < COUNT(database_files); i++)
        if (fstatat(folder, database_files[i], &facts, AT_SYMLINK_NOFOLLOW) == 0)
            return true;
    return false;
}

static bool lock_and_sign(int folder, int marker, struct error *error) {
    if (flock(marker, LOCK_EX | LOCK_NB) != 0)
        return errno == EWOULDBLOCK ? error_set(error, ERROR_BUSY, "another terraind is using it")
                                    : error_system(error, "cannot lock " MARKER_NAME);
    char found[sizeof signature] = "";
    ssize_t length = (ssize_t)strlen(signature), size = read(marker, found, (size_t)length);
    if (strcmp(found, signature) == 0)
        return true;
    if (size != 0 || holds_database(folder))
        return error_set(error, ERROR_INVALID, "it holds a %s that terraind did not make",
                         size != 0 ? MARKER_NAME : DATABASE_NAME);
    return (write(marker, signature, (size_t)length) == length && fsync(marker) == 0) ||
           error_system(error, "cannot write " MARKER_NAME);
}

int claim_folder(const char *folder, struct error *error) {
    int directory = mkdir(folder, 0777) == 0 || errno == EEXIST
                        ? open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
                        : -1;
    int marker = directory < 0 ? -1
                               : openat(directory, MARKER_NAME,
                                        O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (marker < 0) {
        error_system(error, "cannot write there");
    } else if (!lock_and_sign(directory, marker, error)) {
        close(marker);
        marker = -1;
    }
    if (directory >= 0)
        close(directory);
    return marker;
}

void claim_delete_database(const char *folder) {
    for (size_t i = 0; i < COUNT(database_files); i++) {
        char path[PATH_MAX];
        if (snprintf(path, sizeof path, "%s/%s", folder, database_files[i]) < (int)sizeof path)
            unlink(path);
    }
}
