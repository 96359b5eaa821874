#include "base/file.h"

#include <stdio.h>

#include "base/text.h"

static bool read_all(FILE *file, const char *path, size_t limit, struct blob **blob,
                     struct error *error) {
    char block[1 << 14];
    do {
        size_t size = fread(block, 1, sizeof block, file);
        if (ferror(file))
            return error_system(error, "cannot read %s", quote(path).text);
        if (!blob_append(blob, block, size))
            return error_no_memory(error);
        if ((*blob)->size > limit)
            return error_invalid(error, NULL, "%s is over %zu bytes", quote(path).text, limit);
    } while (!feof(file));
    return true;
}

struct blob *file_read(const char *path, size_t limit, struct error *error) {
    struct blob *blob = NULL;
    FILE *file = fopen(path, "rbe");
    bool read = file ? read_all(file, path, limit, &blob, error)
                     : error_system(error, "cannot read %s", quote(path).text);
    if (file)
        fclose(file);
    if (read)
        return blob;
    blob_release(blob);
    return NULL;
}
