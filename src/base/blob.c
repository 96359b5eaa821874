#include "base/blob.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "base/util.h"

/* A blob this large is mapped afresh, and huge pages fault far less often. */
#define HUGE_BLOB (8 * MIB)

static void prefer_huge_pages(struct blob *blob, size_t capacity) {
    size_t skew = (uintptr_t)blob % (4 * KIB);
    madvise((char *)blob - skew, capacity + skew, MADV_HUGEPAGE);
}

static bool resize(struct blob **blob, size_t capacity) {
    bool is_new = *blob == NULL;
    struct blob *moved = realloc(*blob, sizeof *moved + capacity);
    if (!moved)
        return false;
    if (is_new) {
        atomic_init(&moved->references, 1);
        moved->size = 0;
        moved->charge = (struct charge){0};
    }
    if (capacity >= HUGE_BLOB)
        prefer_huge_pages(moved, capacity);
    moved->capacity = capacity;
    *blob = moved;
    return true;
}

bool blob_reserve(struct blob **blob, size_t capacity) {
    return (*blob && (*blob)->capacity >= capacity) || resize(blob, capacity);
}

void *blob_extend(struct blob **blob, size_t size) {
    size_t used = *blob ? (*blob)->size : 0;
    bool fits = *blob && (*blob)->capacity >= used + size;
    if (!fits && !resize(blob, MAX(used + size, used + used / 2)))
        return NULL;
    (*blob)->size = used + size;
    return (*blob)->bytes + used;
}

bool blob_append(struct blob **blob, const void *bytes, size_t size) {
    void *room = blob_extend(blob, size);
    if (room)
        memcpy(room, bytes, size);
    return room != NULL;
}

void blob_shrink(struct blob **blob) {
    if ((*blob)->size < (*blob)->capacity)
        resize(blob, (*blob)->size); /* on failure it only stays larger */
}

static ssize_t write_to_blob(void *blob, const char *bytes, size_t size) {
    return blob_append(blob, bytes, size) ? (ssize_t)size : 0;
}

FILE *blob_open(struct blob **blob) {
    return fopencookie(blob, "w", (cookie_io_functions_t){.write = write_to_blob});
}

struct blob *blob_close(FILE *stream, struct blob **blob) {
    bool failed = ferror(stream);
    if (fclose(stream) == 0 && !failed)
        return *blob;
    blob_release(*blob);
    return NULL;
}

struct blob *blob_retain(struct blob *blob) {
    atomic_fetch_add_explicit(&blob->references, 1, memory_order_relaxed);
    return blob;
}

void blob_release(struct blob *blob) {
    if (blob && atomic_fetch_sub_explicit(&blob->references, 1, memory_order_acq_rel) == 1) {
        charge_release(&blob->charge);
        free(blob);
    }
}
