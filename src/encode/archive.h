/* A tar or zip archive written as a stream, on libarchive.
 *
 * The same files give the same bytes: nothing is compressed, and every date is fixed. An archiver
 * may move between threads, but only one may use it at a time. Its functions append to `*out`, and
 * return false only for lack of memory.
 */
#pragma once

#include "base/blob.h"

struct archive;
struct archiver;

/* Sets libarchive to write one format. */
typedef bool archive_selector(struct archive *archive);

archive_selector archive_select_tar, archive_select_zip;

struct archiver *archiver_create(archive_selector *select);
void archiver_destroy(struct archiver *archiver);

/* Starts a file, whose `size` bytes then go to archiver_write() in any number of parts. */
bool archiver_begin_file(struct archiver *archiver, const char *name, size_t size,
                         struct blob **out);
bool archiver_write(struct archiver *archiver, const struct blob *bytes, struct blob **out);
bool archiver_finish(struct archiver *archiver, struct blob **out);
