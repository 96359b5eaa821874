#include "cli/export/tile_store.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "base/text.h"

bool store_file_take(const char *name, int flags, int *file, struct error *error) {
    if ((*file = open(name, flags | O_NOFOLLOW | O_CLOEXEC, 0666)) < 0)
        return error_system(error, "cannot write %s", quote(name).text);
    return (lock_file(*file) && is_same_file(*file, name)) || error_in_use(error, name);
}

bool store_file_open(const char *name, bool only_looks, int *file, struct error *error) {
    struct stat facts;
    if (lstat(name, &facts) != 0)
        return true;
    if (!S_ISREG(facts.st_mode))
        return error_invalid(error, "output", "%s is not a plain file; choose another name",
                             quote(name).text);
    return store_file_take(name, only_looks ? O_RDONLY : O_RDWR, file, error);
}
