/* The records are those of PKWARE's APPNOTE.TXT, section 4.3. */
#include "encode/zip.h"

#include <assert.h>
#include <isa-l/crc.h>
#include <stdlib.h>

#include "base/util.h"
#include "encode/stored_block.h"

enum {
    LOCAL_HEADER = 0x04034b50,
    DESCRIPTOR = 0x08074b50,
    CENTRAL_HEADER = 0x02014b50,
    END_64 = 0x06064b50,
    END_64_LOCATOR = 0x07064b50,
    END = 0x06054b50,
};

enum {
    VERSION_DEFLATE = 20,
    VERSION_64 = 45,
    MADE_BY = 3 << 8 | VERSION_64, /* on Unix */
    FLAGS = 1 << 3 | 1 << 11,      /* a descriptor follows, and the name is UTF-8 */
    DEFLATED = 8,
    FIXED_DATE = 20 << 25 | 1 << 21 | 1 << 16 | 12 << 11, /* 2000-01-01T12:00, in no zone */
    PLAIN_FILE = 0100644,
    EXTRA_64 = 1,
    NAME_SIZE_MAX = 255,
    RECORD_SIZE_MAX = 128 + NAME_SIZE_MAX,
};

struct entry {
    char name[NAME_SIZE_MAX + 1];
    uint64_t offset, size, written;
    uint32_t crc;
    bool is_open;    /* its size is what has been written so far */
    uint64_t blocks; /* that have been begun */
};

struct zip {
    struct archiver archiver;
    struct entry entry; /* the one being written */
    uint64_t size, count;
    struct blob *directory;
};

/* A number in a record, and its size in bytes. */
struct number {
    uint64_t value;
    size_t size;
};

static unsigned char *put_numbers(unsigned char *at, const struct number *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        at = put(at, numbers[i].value, numbers[i].size);
    return at;
}

#define PUT(at, ...)                                                                               \
    put_numbers(at, (const struct number[]){__VA_ARGS__},                                          \
                COUNT(((const struct number[]){__VA_ARGS__})))

static struct zip *zip_of(struct archiver *archiver) {
    return CONTAINER_OF(archiver, struct zip, archiver);
}

static bool emit(struct zip *zip, const unsigned char *start, const unsigned char *end,
                 struct blob **out) {
    zip->size += (size_t)(end - start);
    return blob_append(out, start, (size_t)(end - start));
}

static uint64_t deflated_size(const struct entry *entry) {
    uint64_t blocks = entry->is_open
                          ? entry->blocks
                          : MAX((entry->size + STORED_SIZE_MAX - 1) / STORED_SIZE_MAX, 1);
    return entry->size + blocks * STORED_HEADER_SIZE;
}

/* Whether its descriptor has sizes of 64 bits. Java judges that by the sizes alone. */
static bool is_large(const struct entry *entry) {
    return deflated_size(entry) > UINT32_MAX;
}

/* Whether its line in the directory has. */
static bool is_listed_as_64(const struct entry *entry) {
    return MAX(deflated_size(entry), entry->offset) >= UINT32_MAX;
}

/* What the local and the central header have in common. */
static unsigned char *put_description(unsigned char *at, const struct entry *entry, uint64_t size,
                                      uint64_t deflated, size_t extra_size) {
    return PUT(at, {is_listed_as_64(entry) ? VERSION_64 : VERSION_DEFLATE, 2}, {FLAGS, 2},
               {DEFLATED, 2}, {FIXED_DATE, 4}, {entry->crc, 4}, {deflated, 4}, {size, 4},
               {strlen(entry->name), 2}, {extra_size, 2});
}

static unsigned char *put_name(unsigned char *at, const struct entry *entry) {
    return mempcpy(at, entry->name, strlen(entry->name));
}

static unsigned char *put_local_header(unsigned char *at, const struct entry *entry) {
    bool large = is_large(entry);
    uint64_t unknown = large ? UINT32_MAX : 0;
    at = put_description(put(at, LOCAL_HEADER, 4), entry, unknown, unknown, large ? 20 : 0);
    at = put_name(at, entry);
    return large ? PUT(at, {EXTRA_64, 2}, {16, 2}, {0, 8}, {0, 8}) : at;
}

static unsigned char *put_central_header(unsigned char *at, const struct entry *entry) {
    bool wide = is_listed_as_64(entry);
    uint64_t deflated = deflated_size(entry), see_extra = wide ? UINT32_MAX : 0;
    at = PUT(at, {CENTRAL_HEADER, 4}, {MADE_BY, 2});
    at = put_description(at, entry, entry->size | see_extra, deflated | see_extra, wide ? 28 : 0);
    at = PUT(at, {0, 8}, {PLAIN_FILE, 2}, {entry->offset | see_extra, 4}); /* 0: no comment, disk */
    at = put_name(at, entry);
    return wide ? PUT(at, {EXTRA_64, 2}, {24, 2}, {entry->size, 8}, {deflated, 8},
                      {entry->offset, 8})
                : at;
}

static bool end_file(struct zip *zip, struct blob **out) {
    const struct entry *entry = &zip->entry;
    unsigned char record[RECORD_SIZE_MAX];
    size_t width = is_large(entry) ? 8 : 4;
    unsigned char *end = PUT(record, {DESCRIPTOR, 4}, {entry->crc, 4},
                             {deflated_size(entry), width}, {entry->size, width});
    zip->count++;
    return emit(zip, record, end, out) &&
           blob_append(&zip->directory, record,
                       (size_t)(put_central_header(record, entry) - record));
}

static bool begin_block(struct zip *zip, struct blob **out) {
    unsigned char header[STORED_HEADER_SIZE];
    uint64_t left = zip->entry.size - zip->entry.written;
    return emit(zip, header,
                put_stored_header(header, MIN(left, STORED_SIZE_MAX), left <= STORED_SIZE_MAX),
                out);
}

/* After a header, or the last byte of a block. */
static bool move_on(struct zip *zip, struct blob **out) {
    return zip->entry.written < zip->entry.size ? begin_block(zip, out) : end_file(zip, out);
}

static bool begin_file(struct archiver *archiver, const char *name, size_t size,
                       struct blob **out) {
    struct zip *zip = zip_of(archiver);
    assert(zip->entry.written == zip->entry.size && strlen(name) <= NAME_SIZE_MAX);
    bool is_open = size == ARCHIVE_ANY_SIZE;
    zip->entry =
        (struct entry){.offset = zip->size, .size = is_open ? 0 : size, .is_open = is_open};
    memcpy(zip->entry.name, name, strlen(name));
    unsigned char record[RECORD_SIZE_MAX];
    return emit(zip, record, put_local_header(record, &zip->entry), out) &&
           (is_open || ((size > 0 || begin_block(zip, out)) && move_on(zip, out)));
}

static bool add_block(struct zip *zip, const unsigned char *bytes, size_t size, bool is_last,
                      struct blob **out) {
    unsigned char header[STORED_HEADER_SIZE];
    struct entry *entry = &zip->entry;
    entry->crc = crc32_gzip_refl(entry->crc, bytes, size);
    entry->size = entry->written += size;
    entry->blocks++;
    return emit(zip, header, put_stored_header(header, size, is_last), out) &&
           emit(zip, bytes, bytes + size, out);
}

static bool write_open(struct zip *zip, const struct blob *bytes, struct blob **out) {
    bool sound = true;
    for (size_t at = 0; sound && at < bytes->size; at += STORED_SIZE_MAX)
        sound =
            add_block(zip, bytes->bytes + at, MIN(bytes->size - at, STORED_SIZE_MAX), false, out);
    return sound;
}

static bool end_open(struct archiver *archiver, struct blob **out) {
    struct zip *zip = zip_of(archiver);
    assert(zip->entry.is_open && !is_large(&zip->entry));
    return add_block(zip, (const unsigned char *)"", 0, true, out) && end_file(zip, out);
}

static bool write_part(struct archiver *archiver, const struct blob *bytes, struct blob **out) {
    struct zip *zip = zip_of(archiver);
    struct entry *entry = &zip->entry;
    assert(entry->is_open || bytes->size <= entry->size - entry->written);
    size_t framing = (bytes->size / STORED_SIZE_MAX + 1) * STORED_HEADER_SIZE + RECORD_SIZE_MAX;
    bool sound = blob_reserve(out, slice_of(*out).size + bytes->size + framing);
    if (entry->is_open)
        return sound && write_open(zip, bytes, out);
    for (const unsigned char *at = bytes->bytes, *end = at + bytes->size; sound && at < end;) {
        size_t room =
            MIN(STORED_SIZE_MAX - entry->written % STORED_SIZE_MAX, entry->size - entry->written);
        size_t size = MIN(room, (size_t)(end - at));
        entry->crc = crc32_gzip_refl(entry->crc, at, size);
        entry->written += size;
        sound = emit(zip, at, at + size, out) && (size < room || move_on(zip, out));
        at += size;
    }
    return sound;
}

static bool finish(struct archiver *archiver, struct blob **out) {
    struct zip *zip = zip_of(archiver);
    assert(zip->entry.written == zip->entry.size);
    uint64_t count = zip->count, start = zip->size, size = slice_of(zip->directory).size;
    unsigned char records[RECORD_SIZE_MAX], *at = records;
    if (count >= UINT16_MAX || start + size >= UINT32_MAX) {
        at = PUT(at, {END_64, 4}, {44, 8}, {MADE_BY, 2}, {VERSION_64, 2}, {0, 8}, {count, 8},
                 {count, 8}, {size, 8}, {start, 8});
        at = PUT(at, {END_64_LOCATOR, 4}, {0, 4}, {start + size, 8}, {1, 4});
    }
    at = PUT(at, {END, 4}, {0, 4}, {MIN(count, UINT16_MAX), 2}, {MIN(count, UINT16_MAX), 2},
             {MIN(size, UINT32_MAX), 4}, {MIN(start, UINT32_MAX), 4}, {0, 2});
    return (size == 0 || blob_append(out, zip->directory->bytes, size)) &&
           emit(zip, records, at, out);
}

static void destroy(struct archiver *archiver) {
    blob_release(zip_of(archiver)->directory);
    free(zip_of(archiver));
}

struct archiver *zip_create(void) {
    struct zip *zip = malloc(sizeof *zip);
    if (!zip)
        return NULL;
    *zip = (struct zip){{begin_file, write_part, end_open, finish, destroy}};
    return &zip->archiver;
}
