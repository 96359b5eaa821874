#include "encode/tar.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <stdlib.h>

#include "base/util.h"

#define FIXED_DATE 946728000 /* 2000-01-01T12:00Z */

struct tar {
    struct archiver archiver;
    struct archive *archive;
    struct blob **out; /* during a call */
    bool short_of_memory;
    locale_t utf8; /* libarchive takes names to be in the thread's locale */
};

static struct tar *writing_to(struct archiver *archiver, struct blob **out) {
    struct tar *tar = CONTAINER_OF(archiver, struct tar, archiver);
    tar->out = out;
    return tar;
}

/* It never fails, since libarchive leaks once a write has. Bytes with nowhere to go are dropped. */
static la_ssize_t append(struct archive *archive, void *context, const void *bytes, size_t size) {
    (void)archive;
    struct tar *tar = context;
    if (tar->out && !blob_append(tar->out, bytes, size))
        tar->short_of_memory = true;
    return (la_ssize_t)size;
}

static bool begin_file(struct archiver *archiver, const char *name, size_t size,
                       struct blob **out) {
    struct tar *tar = writing_to(archiver, out);
    struct archive_entry *entry = archive_entry_new();
    if (!entry)
        return false;
    locale_t before = uselocale(tar->utf8);
    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, (la_int64_t)size);
    archive_entry_set_mtime(entry, FIXED_DATE, 0);
    bool begun = archive_write_header(tar->archive, entry) == ARCHIVE_OK;
    uselocale(before);
    archive_entry_free(entry);
    return begun && !tar->short_of_memory;
}

static bool write_part(struct archiver *archiver, const struct blob *bytes, struct blob **out) {
    struct tar *tar = writing_to(archiver, out);
    return archive_write_data(tar->archive, bytes->bytes, bytes->size) == (la_ssize_t)bytes->size &&
           !tar->short_of_memory;
}

static bool finish(struct archiver *archiver, struct blob **out) {
    struct tar *tar = writing_to(archiver, out);
    return archive_write_close(tar->archive) == ARCHIVE_OK && !tar->short_of_memory;
}

/* An unfinished archive must not be padded out or closed. */
static void destroy(struct archiver *archiver) {
    struct tar *tar = writing_to(archiver, NULL);
    archive_write_free(tar->archive);
    if (tar->utf8)
        freelocale(tar->utf8);
    free(tar);
}

static bool open_archive(struct tar *tar) {
    return archive_write_set_format_pax_restricted(tar->archive) == ARCHIVE_OK &&
           archive_write_set_bytes_per_block(tar->archive, 0) == ARCHIVE_OK &&
           archive_write_open(tar->archive, tar, NULL, append, NULL) == ARCHIVE_OK;
}

struct archiver *tar_create(void) {
    struct tar *tar = calloc(1, sizeof *tar);
    if (!tar)
        return NULL;
    tar->archiver = (struct archiver){begin_file, write_part, NULL, finish, destroy};
    tar->archive = archive_write_new();
    tar->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (tar->archive && tar->utf8 && open_archive(tar))
        return &tar->archiver;
    destroy(&tar->archiver);
    return NULL;
}
