#include "cli/staging.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include "base/text.h"

/* How many processes can have a hidden name in one folder at once. */
enum { NAMES = 1024 };

static struct file_name name_in_proc(int descriptor) {
    return name_joined("/proc/self/fd/", numeral(descriptor).text);
}

/* -1 if the file system has no such files, or one could not be given a name later. */
static int open_nameless(const char *folder) {
    int file = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    if (file < 0 || (access(name_in_proc(file).text, F_OK) == 0 && lock_file(file)))
        return file;
    close(file);
    return -1;
}

/* Whoever is still writing a file holds its lock. */
static void remove_if_abandoned(const char *name) {
    int file = open(name, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return;
    if (lock_file(file) && is_same_file(file, name))
        unlink(name);
    close(file);
}

static bool link_as(struct staging *staging, const char *name) {
    return linkat(AT_FDCWD, name_in_proc(staging->descriptor).text, AT_FDCWD, name,
                  AT_SYMLINK_FOLLOW) == 0;
}

static bool create_as(struct staging *staging, const char *name) {
    staging->descriptor = open(name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (staging->descriptor < 0)
        return false;
    if (lock_file(staging->descriptor) && is_same_file(staging->descriptor, name))
        return true;
    close(staging->descriptor);
    errno = EEXIST; /* another process took it for abandoned */
    return false;
}

static bool take_hidden_name(struct staging *staging,
                             bool (*take)(struct staging *staging, const char *name)) {
    struct file_name stem =
        name_joined(name_of_parent(staging->final.text).text, "/.terraind-partial-");
    for (int i = 0; i < NAMES; i++) {
        struct file_name name = name_joined(stem.text, numeral(i).text);
        remove_if_abandoned(name.text);
        if (take(staging, name.text)) {
            staging->temporary = name;
            return true;
        }
        if (errno != EEXIST)
            break;
    }
    return false;
}

bool staging_begin(struct staging *staging, const char *final, struct error *error) {
    staging->temporary.text[0] = '\0';
    if (!name_resolve(&staging->final, final) ||
        ((staging->descriptor = open_nameless(name_of_parent(staging->final.text).text)) < 0 &&
         !take_hidden_name(staging, create_as)))
        return error_system(error, "cannot write %s", quote(final).text);
    inherit_access(staging->descriptor, staging->final.text);
    return true;
}

/* For a file that is itself a mount point, as in a container, which nothing can be renamed to. */
static bool copy_into_place(const struct staging *staging) {
    int file = open(staging->final.text, O_WRONLY | O_TRUNC | O_CLOEXEC);
    if (file < 0)
        return false;
    off_t offset = 0;
    ssize_t sent = 1;
    while (sent > 0)
        sent = sendfile(file, staging->descriptor, &offset, GIB);
    bool copied = sent == 0 && fsync(file) == 0;
    close(file);
    return copied;
}

bool staging_commit(struct staging *staging, struct error *error) {
    if (fsync(staging->descriptor) != 0 ||
        (!staging->temporary.text[0] && !take_hidden_name(staging, link_as)))
        return error_system(error, "cannot write %s", quote(staging->final.text).text);
    if (rename(staging->temporary.text, staging->final.text) != 0)
        return (errno == EBUSY && copy_into_place(staging)) ||
               error_system(error, "cannot put %s in place", quote(staging->final.text).text);
    staging->temporary.text[0] = '\0';
    return true;
}

void staging_end(struct staging *staging) {
    if (staging->temporary.text[0])
        unlink(staging->temporary.text);
    close(staging->descriptor);
}
