#include "cli/writing.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

struct file_name name_joined(const char *start, const char *end) {
    struct file_name name;
    name.text[0] = '\0';
    text_append(name.text, sizeof name.text, "%s%s", start, end);
    return name;
}

struct file_name name_of_parent(const char *path) {
    struct file_name copy = name_joined(path, "");
    return name_joined(dirname(copy.text), "");
}

/* realpath() refuses a link to what is not there yet, so that is followed by hand. */
bool name_resolve(struct file_name *resolved, const char *path) {
    struct file_name name = name_joined(path, "");
    while (!realpath(name.text, resolved->text)) {
        if (errno != ENOENT || !realpath(name_of_parent(name.text).text, resolved->text))
            return false;
        struct file_name folder = name_joined(resolved->text, "/"), target = {""};
        if (readlink(name.text, target.text, sizeof target.text - 1) < 0) {
            *resolved = name_joined(folder.text, basename(name.text));
            break;
        }
        name = name_joined(target.text[0] == '/' ? "" : folder.text, target.text);
    }
    return true;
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

bool is_empty_file(int descriptor) {
    struct stat facts;
    return fstat(descriptor, &facts) == 0 && S_ISREG(facts.st_mode) && facts.st_size == 0;
}

bool is_same_file(int descriptor, const char *path) {
    struct stat opened, named;
    return fstat(descriptor, &opened) == 0 && lstat(path, &named) == 0 &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

/* One byte past any data. On a network file system flock() would cover SQLite's own locks too. A
 * file system with no locks at all can still be written to. */
bool lock_file(int descriptor) {
    bool reads = (fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY;
    struct flock lock = {.l_type = reads ? F_RDLCK : F_WRLCK, .l_start = 1LL << 50, .l_len = 1};
    return fcntl(descriptor, F_OFD_SETLK, &lock) == 0 || errno != EWOULDBLOCK;
}

void inherit_access(int descriptor, const char *replaced) {
    struct stat facts;
    if (stat(replaced, &facts) != 0)
        return;
    mode_t mode = facts.st_mode & ACCESSPERMS;
    /* Another group gets no more than everyone had. */
    if (fchown(descriptor, facts.st_uid, facts.st_gid) != 0 &&
        fchown(descriptor, (uid_t)-1, facts.st_gid) != 0)
        mode &= ~(mode_t)S_IRWXG | (mode & S_IRWXO) << 3;
    fchmod(descriptor, mode);
}
