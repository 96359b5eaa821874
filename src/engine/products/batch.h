/* A batch: many rasters in one archive. Shared by its reading and its writing, and by nothing else.
 *
 * Each entry is one of the product's requests, and makes one file or a grid of them.
 */
#pragma once

#include "encode/archive.h"
#include "engine/raster.h"

#define MANIFEST_NAME "manifest.json"

struct batch_file {
    char name[256];
    char path[96]; /* the route, without a query */
    const struct request *request;
    int column, row; /* in samples, from the start of the request's window */
    int width, height;
    size_t first_part, strips;
};

struct batch {
    struct product product;
    struct batch_file *files;
    size_t file_count;
    size_t strip_count;
    enum archive_kind kind;

    /* For join(). */
    struct archiver *archiver;
    struct checksum checksum;
    struct blob *held; /* a compressed file so far: an archive needs the size before the bytes */
};

/* Right only once the survey has placed the request's window. */
static inline struct raster batch_raster(const struct batch_file *file) {
    return (struct raster){file->request, window_part(&file->request->frame.window, file->column,
                                                      file->row, file->width, file->height)};
}

/* Fills in the requests and the files. */
bool batch_read(struct batch *batch, const struct policy *policy, struct args *args,
                struct error *error);

/* Gives a file its name. `given` may be NULL, and so may `cell` unless the entry is a grid. */
bool batch_name_file(struct batch_file *file, const char *given, const struct route *route,
                     size_t entry, const int cell[2], struct error *error);

/* Refuses two files that would land on each other, even where letter case is ignored. */
bool batch_check_names(const struct batch *batch, struct error *error);
