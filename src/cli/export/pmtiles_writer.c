#include "cli/export/pmtiles_writer.h"

#include <stdlib.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/json.h"
#include "cli/writing.h"
#include "encode/gzip.h"

/* Where some bytes were first written. Its size is 0 while its slot is free. */
struct content_place {
    XXH128_hash_t digest;
    uint64_t offset;
    uint32_t size;
};

static struct content_place *slot_of(struct content_place *table, size_t slots,
                                     XXH128_hash_t digest) {
    size_t at = digest.low64 % slots;
    while (table[at].size > 0 && !XXH128_isEqual(table[at].digest, digest))
        at = (at + 1) % slots;
    return &table[at];
}

static bool make_room(struct pmtiles_writer *writer) {
    if (4 * writer->header.content_count < 3 * writer->slots)
        return true;
    size_t slots = 2 * writer->slots + 1024;
    struct content_place *table = calloc(slots, sizeof *table);
    if (!table)
        return false;
    for (size_t i = 0; i < writer->slots; i++)
        if (writer->contents[i].size > 0)
            *slot_of(table, slots, writer->contents[i].digest) = writer->contents[i];
    free(writer->contents);
    writer->contents = table;
    writer->slots = slots;
    return true;
}

static bool write_at(int file, uint64_t offset, const void *bytes, size_t size) {
    return lseek(file, (off_t)offset, SEEK_SET) >= 0 && write_all(file, bytes, size);
}

static bool add_entry(struct pmtiles_writer *writer, struct pmtiles_entry entry) {
    struct blob *list = writer->entries;
    struct pmtiles_entry *last =
        list ? (struct pmtiles_entry *)(list->bytes + list->size) - 1 : NULL;
    writer->header.tile_count += entry.run;
    if (last && last->offset == entry.offset && last->id + last->run == entry.id &&
        last->run <= UINT32_MAX - entry.run) {
        last->run += entry.run;
        return true;
    }
    writer->header.entry_count++;
    return blob_append(&writer->entries, &entry, sizeof entry);
}

bool pmtiles_writer_add(struct pmtiles_writer *writer, uint64_t id, uint32_t run, const void *bytes,
                        size_t size) {
    struct pmtiles_header *header = &writer->header;
    if (!make_room(writer))
        return false;
    XXH128_hash_t digest = XXH3_128bits(bytes, size);
    struct content_place *place = slot_of(writer->contents, writer->slots, digest);
    if (place->size == 0) {
        *place = (struct content_place){digest, header->tiles.size, (uint32_t)size};
        header->tiles.size += size;
        header->content_count++;
        if (!write_at(writer->file, PMTILES_FRONT + place->offset, bytes, size))
            return false;
    }
    return add_entry(writer, (struct pmtiles_entry){id, place->offset, place->size, run});
}

static double number_in(const json_t *metadata, const char *name, size_t index) {
    const json_t *value = json_object_get(metadata, name);
    return json_number_value(json_is_array(value) ? json_array_get(value, index) : value);
}

static void describe(struct pmtiles_header *header, const struct format *format,
                     const json_t *metadata) {
    memcpy(header->magic, PMTILES_MAGIC, sizeof header->magic);
    header->is_clustered = true;
    header->own_compression = PMTILES_GZIP;
    header->tile_compression = format->is_gzipped_in_stores ? PMTILES_GZIP : PMTILES_PLAIN;
    header->tile_type = pmtiles_type(format->extension);
    header->first_zoom = (uint8_t)number_in(metadata, "minzoom", 0);
    header->last_zoom = (uint8_t)number_in(metadata, "maxzoom", 0);
    header->center_zoom = (uint8_t)number_in(metadata, "center", 2);
    /* Outwards, since readers refuse bounds with no area. */
    for (size_t i = 0; i < COUNT(header->bounds); i++)
        header->bounds[i] = (int32_t)(i < 2 ? floor : ceil)(1e7 * number_in(metadata, "bounds", i));
    for (size_t i = 0; i < COUNT(header->center); i++)
        header->center[i] = (int32_t)round(1e7 * number_in(metadata, "center", i));
}

static bool write_part(int file, struct pmtiles_span span, const struct blob *bytes) {
    return span.size == 0 || write_at(file, span.offset, bytes->bytes, span.size);
}

bool pmtiles_writer_finish(struct pmtiles_writer *writer, const struct format *format,
                           json_t *metadata) {
    struct pmtiles_header *header = &writer->header;
    struct blob *text = json_write(json_incref(metadata), JSON_COMPACT | JSON_REAL_PRECISION(15));
    struct blob *packed = NULL, *root = NULL, *leaves = NULL;
    bool sound = text && writer->entries && gzip_pack(text->bytes, text->size, &packed) &&
                 pmtiles_index((const struct pmtiles_entry *)writer->entries->bytes,
                               header->entry_count, &root, &leaves);
    describe(header, format, metadata);
    header->root = (struct pmtiles_span){sizeof *header, slice_of(root).size};
    header->tiles.offset = PMTILES_FRONT;
    header->metadata =
        (struct pmtiles_span){PMTILES_FRONT + header->tiles.size, slice_of(packed).size};
    header->leaves = (struct pmtiles_span){header->metadata.offset + header->metadata.size,
                                           slice_of(leaves).size};
    sound = sound && write_part(writer->file, header->metadata, packed) &&
            write_part(writer->file, header->leaves, leaves) &&
            write_part(writer->file, header->root, root) &&
            write_at(writer->file, 0, header, sizeof *header);
    blob_release(text);
    blob_release(packed);
    blob_release(root);
    blob_release(leaves);
    return sound;
}

void pmtiles_writer_clear(struct pmtiles_writer *writer) {
    blob_release(writer->entries);
    free(writer->contents);
}
