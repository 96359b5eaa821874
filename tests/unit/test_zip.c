/* Zip archives too large to ask the daemon for, read by libarchive. */
#include <archive.h>
#include <archive_entry.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/util.h"
#include "encode/stored_block.h"
#include "encode/zip.h"
#include "unit.h"

/* Leaves holes for pages of zeros, so that gigabytes take little memory. */
static void save(int file, struct blob *out) {
    static const unsigned char zeros[512];
    off_t start = lseek(file, 0, SEEK_END);
    assert_int_equal(ftruncate(file, start + (off_t)out->size), 0);
    for (size_t at = 0; at < out->size; at += sizeof zeros) {
        size_t size = MIN(sizeof zeros, out->size - at);
        if (memcmp(out->bytes + at, zeros, size) != 0)
            assert_int_equal(pwrite(file, out->bytes + at, size, start + (off_t)at), size);
    }
    out->size = 0;
}

/* Files of zeros, named by their numbers, whose sizes repeat. Returns the archive's descriptor. */
static int write_zip(const size_t *sizes, size_t size_count, size_t files, size_t part_size) {
    int file = memfd_create("zip", 0);
    struct archiver *zip = zip_create();
    struct blob *part = NULL, *out = NULL;
    memset(blob_extend(&part, part_size), 0, part_size);
    for (size_t i = 0; i < files; i++) {
        char name[24];
        snprintf(name, sizeof name, "%zu", i);
        assert_true(archiver_begin_file(zip, name, sizes[i % size_count], &out));
        for (size_t left = sizes[i % size_count]; left > 0; left -= part->size) {
            part->size = MIN(left, part_size);
            assert_true(archiver_write(zip, part, &out));
            save(file, out);
        }
    }
    assert_true(archiver_finish(zip, &out));
    save(file, out);
    archiver_destroy(zip);
    blob_release(part);
    blob_release(out);
    return file;
}

/* It goes by the directory. Reading a file to its end checks its size and its checksum. */
static void assert_holds(int file, const size_t *sizes, size_t size_count, size_t files) {
    static unsigned char bytes[1 << 16];
    struct archive *reader = archive_read_new();
    struct archive_entry *entry;
    archive_read_support_format_zip_seekable(reader);
    lseek(file, 0, SEEK_SET);
    assert_int_equal(archive_read_open_fd(reader, file, sizeof bytes), ARCHIVE_OK);
    for (size_t i = 0; i < files; i++) {
        assert_int_equal(archive_read_next_header(reader, &entry), ARCHIVE_OK);
        assert_int_equal(archive_entry_size(entry), sizes[i % size_count]);
        la_ssize_t got = sizes[i % size_count] < GIB;
        while (got > 0)
            got = archive_read_data(reader, bytes, sizeof bytes);
        assert_int_equal(got, 0);
    }
    assert_int_equal(archive_read_next_header(reader, &entry), ARCHIVE_EOF);
    archive_read_free(reader);
    close(file);
}

TEST(the_bytes_do_not_depend_on_the_parts) {
    const size_t block = STORED_SIZE_MAX;
    const size_t sizes[] = {0, 1, block - 1, block, block + 1, 2 * block, 3 * block + 7};
    const size_t part_sizes[] = {MIB, block, block + 1, 1000};
    static unsigned char first[1 << 20], again[sizeof first];
    for (size_t i = 0; i < COUNT(part_sizes); i++) {
        int file = write_zip(sizes, COUNT(sizes), COUNT(sizes), part_sizes[i]);
        assert_in_range(pread(file, i ? again : first, sizeof first, 0), 1, sizeof first - 1);
        assert_memory_equal(first, i ? again : first, sizeof first);
        assert_holds(file, sizes, COUNT(sizes), COUNT(sizes));
    }
}

TEST(a_file_may_pass_4_gib_and_others_follow_it) {
    const size_t sizes[] = {5, 4 * GIB + 5, 70000};
    assert_holds(write_zip(sizes, 3, 3, MIB), sizes, 3, 3);
}

TEST(there_may_be_more_than_65535_files) {
    const size_t size = 1;
    assert_holds(write_zip(&size, 1, 65537, 1), &size, 1, 65537);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bytes_do_not_depend_on_the_parts),
        cmocka_unit_test(a_file_may_pass_4_gib_and_others_follow_it),
        cmocka_unit_test(there_may_be_more_than_65535_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
