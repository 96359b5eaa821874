#include "encode/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <stdlib.h>

/* 2000-01-01T12:00Z. Zip cannot hold a date before 1980. */
#define FIXED_DATE 946728000

struct archiver {
    struct archive *archive;
    struct blob **out; /* during a call */
    bool short_of_memory;
    locale_t utf8; /* libarchive takes names to be in the thread's locale */
};

/* It never fails, since libarchive leaks once a write has. Bytes with nowhere to go are dropped. */
static la_ssize_t append(struct archive *archive, void *context, const void *bytes, size_t size) {
    (void)archive;
    struct archiver *archiver = context;
    if (archiver->out && !blob_append(archiver->out, bytes, size))
        archiver->short_of_memory = true;
    return (la_ssize_t)size;
}

bool archive_select_tar(struct archive *archive) {
    return archive_write_set_format_pax_restricted(archive) == ARCHIVE_OK;
}

bool archive_select_zip(struct archive *archive) {
    return archive_write_set_format_zip(archive) == ARCHIVE_OK &&
           archive_write_zip_set_compression_store(archive) == ARCHIVE_OK;
}

static bool open_archive(struct archiver *archiver, archive_selector *select) {
    struct archive *archive = archiver->archive;
    return select(archive) && archive_write_set_bytes_per_block(archive, 0) == ARCHIVE_OK &&
           archive_write_open(archive, archiver, NULL, append, NULL) == ARCHIVE_OK;
}

struct archiver *archiver_create(archive_selector *select) {
    struct archiver *archiver = calloc(1, sizeof *archiver);
    if (!archiver)
        return NULL;
    archiver->archive = archive_write_new();
    archiver->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (archiver->archive && archiver->utf8 && open_archive(archiver, select))
        return archiver;
    archiver_destroy(archiver);
    return NULL;
}

void archiver_destroy(struct archiver *archiver) {
    if (!archiver)
        return;
    archiver->out = NULL; /* an unfinished archive must not be padded out or closed */
    archive_write_free(archiver->archive);
    if (archiver->utf8)
        freelocale(archiver->utf8);
    free(archiver);
}

bool archiver_begin_file(struct archiver *archiver, const char *name, size_t size,
                         struct blob **out) {
    struct archive_entry *entry = archive_entry_new();
    if (!entry)
        return false;
    locale_t before = uselocale(archiver->utf8);
    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, (la_int64_t)size);
    archive_entry_set_mtime(entry, FIXED_DATE, 0);
    archiver->out = out;
    bool begun = archive_write_header(archiver->archive, entry) == ARCHIVE_OK;
    uselocale(before);
    archive_entry_free(entry);
    return begun && !archiver->short_of_memory;
}

bool archiver_write(struct archiver *archiver, const struct blob *bytes, struct blob **out) {
    archiver->out = out;
    return archive_write_data(archiver->archive, bytes->bytes, bytes->size) ==
               (la_ssize_t)bytes->size &&
           !archiver->short_of_memory;
}

bool archiver_finish(struct archiver *archiver, struct blob **out) {
    archiver->out = out;
    return archive_write_close(archiver->archive) == ARCHIVE_OK && !archiver->short_of_memory;
}
