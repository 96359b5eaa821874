/* A kind of output: what a file holds, such as data or a picture. Adding one is a file that defines
 * this table, declared here and listed in output.c. Its route, its tiles, its place in batches and
 * exports, and its descriptions all follow from that.
 *
 * Tables are constant, and their functions stateless.
 */
#pragma once

#include "engine/plan.h"
#include "outputs/blocks.h"
#include "request/request.h"

/* One file: a request's own window, or one cell of a grid or of a tile set. It borrows all. */
struct file {
    const struct request *request;
    struct window window;
    const struct interval *ranges; /* for each band of data */
};

/* How a file is cut into strips, which are made apart. One that cannot be cut has a single row. */
struct cut {
    int rows, strip_rows;
    size_t row_size;   /* bytes, before any compression */
    int64_t size;      /* of the file: any header and then the rows. SIZE_UNKNOWN if compressed. */
    size_t piece_size; /* about the most bytes that a strip holds while it is made */
    struct blocks blocks; /* of a strip */
    struct cost cost;     /* of the whole file */
};

/* Some rows of a file: a strip, or what a span of its bytes needs. */
struct rows {
    const struct file *file;
    const struct cut *cut;
    int first, count;
};

/* Of something other than the algorithm that decides a result. */
struct revision {
    const char *name; /* as a manifest has it */
    int number;
};

struct output {
    const char *name, *path, *description;
    enum content content;  /* it comes in every format that holds this */
    enum content in_tiles; /* and its tiles in those that hold this, which is 0 if it has none */
    const char *extension; /* the default among those */
    unsigned groups;       /* of parameters that it uses, besides World and Window */
    bool draws;            /* it needs the graphics device, whose rounding is part of its key */

    /* Whether a tile with these values is this output, and not a later one that its format could
     * also hold. NULL if it always is. */
    bool (*claims_tile)(const struct request *request);

    /* Checks the groups for a file of the request's format. Unless that is a tile, it also
     * resolves the window. */
    bool (*settle)(struct request *request, const struct policy *policy, struct args *args,
                   struct error *error);

    /* Its name is NULL past the last. May be NULL. */
    struct revision (*revision_at)(const struct request *request, size_t index);

    /* Of making any part of the request's window. */
    struct cost (*cost)(const struct request *request, const struct window *window);

    /* The same wherever the window lies. False only for lack of memory. */
    bool (*cut)(const struct file *file, struct cut *cut);

    /* One step of appending some rows to the piece's bytes, with the header before row 0. */
    bool (*make)(const struct rows *rows, struct worker *worker, struct piece *piece,
                 struct error *error);
};

extern const struct output heightmap_output, image_output, features_output, mesh_output;

/* A request's `cost`, as blocks_for() takes it. */
static inline struct cost output_cost(const void *request, const struct window *window) {
    return ((const struct request *)request)->output->cost(request, window);
}

/* The cut of a file that is one strip, of about so many bytes. */
static inline struct cut output_whole(const struct file *file, size_t size) {
    return (struct cut){
        1, 1, size, SIZE_UNKNOWN, size, .cost = output_cost(file->request, &file->window)};
}

static inline struct revision output_revision(const struct request *request, size_t index) {
    return request->output->revision_at ? request->output->revision_at(request, index)
                                        : (struct revision){NULL};
}

/* The most samples along a side, for an output that allows so many. */
static inline int output_side(const struct request *request, int allowed) {
    return request->format->largest_side ? MIN(allowed, request->format->largest_side) : allowed;
}

/* NULL past the last. */
const struct output *output_at(size_t index);
