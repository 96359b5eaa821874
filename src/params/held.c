#include "params/held.h"

#include <inttypes.h>
#include <stdlib.h>

static struct held_file *files;

struct key held_key_of(const void *bytes, size_t size) {
    struct key_draft draft;
    key_begin(&draft, "blob");
    key_add_bytes(&draft, bytes, size);
    return key_finish(&draft);
}

const struct held_file *held_add(struct blob *blob) {
    struct held_file *file = calloc(1, sizeof *file);
    if (!file) {
        blob_release(blob);
        return NULL;
    }
    file->next = files;
    file->blob = blob;
    file->key = held_key_of(blob->bytes, blob->size);
    snprintf(file->name, sizeof file->name, "@%016" PRIx64 "%016" PRIx64, file->key.words[0],
             file->key.words[1]);
    return files = file;
}

struct held_file *held_find(const char *name) {
    struct held_file *file = files;
    while (file && strcmp(file->name, name) != 0)
        file = file->next;
    return file;
}

bool held_is_name(const char *text) {
    size_t digits = sizeof files->name - 2;
    return text[0] == '@' && strlen(text + 1) == digits &&
           strspn(text + 1, "0123456789abcdef") == digits;
}
