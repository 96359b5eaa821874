#include "cli/export/pmtiles_reader.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/util.h"
#include "encode/gzip.h"

/* Of a tile, a directory or the metadata. */
#define PART_MAX (256 * MIB)

static struct blob *read_span(int file, uint64_t offset, uint64_t size) {
    struct blob *bytes = NULL;
    if (size <= PART_MAX && blob_extend(&bytes, size) &&
        pread(file, bytes->bytes, size, (off_t)offset) == (ssize_t)size)
        return bytes;
    blob_release(bytes);
    return NULL;
}

static struct blob *read_packed(int file, uint64_t offset, uint64_t size) {
    struct blob *packed = read_span(file, offset, size);
    struct blob *plain = packed ? gzip_unpack(packed->bytes, packed->size, PART_MAX) : NULL;
    blob_release(packed);
    return plain;
}

/* NOLINTNEXTLINE(misc-no-recursion): only the root may point to leaves */
static bool read_directory(struct pmtiles_reader *reader, uint64_t offset, uint64_t size,
                           bool is_root) {
    struct blob *plain = read_packed(reader->file, offset, size);
    struct blob *list = plain ? pmtiles_entries(plain) : NULL;
    bool sound = list != NULL;
    for (size_t at = 0; sound && at < list->size; at += sizeof(struct pmtiles_entry)) {
        const struct pmtiles_entry *entry = (const struct pmtiles_entry *)(list->bytes + at);
        sound =
            entry->run > 0
                ? blob_append(&reader->entries, entry, sizeof *entry)
                : is_root && read_directory(reader, reader->header.leaves.offset + entry->offset,
                                            entry->size, false);
    }
    blob_release(plain);
    blob_release(list);
    return sound;
}

bool pmtiles_reader_open(struct pmtiles_reader *reader) {
    struct pmtiles_header *header = &reader->header;
    struct stat facts;
    if (pread(reader->file, header, sizeof *header, 0) != sizeof *header ||
        memcmp(header->magic, PMTILES_MAGIC, sizeof header->magic) != 0 ||
        fstat(reader->file, &facts) != 0 ||
        header->tiles.offset + header->tiles.size > (uint64_t)facts.st_size)
        return false;
    struct blob *text = read_packed(reader->file, header->metadata.offset, header->metadata.size);
    reader->metadata = text ? json_loadb((const char *)text->bytes, text->size, 0, NULL) : NULL;
    blob_release(text);
    return json_object_get(reader->metadata, "terraind") &&
           read_directory(reader, header->root.offset, header->root.size, true);
}

struct blob *pmtiles_reader_tile(const struct pmtiles_reader *reader,
                                 const struct pmtiles_entry *entry) {
    return read_span(reader->file, reader->header.tiles.offset + entry->offset, entry->size);
}

void pmtiles_reader_clear(struct pmtiles_reader *reader) {
    json_decref(reader->metadata);
    blob_release(reader->entries);
}
