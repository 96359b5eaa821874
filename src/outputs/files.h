/* What is done alike for the files of every output: reading, keying, describing and joining.
 * Stateless. */
#pragma once

#include "engine/heading.h"
#include "outputs/output.h"

/* What a file's path says of it. */
struct target {
    const struct output *output; /* NULL for a tile whose parameters will decide */
    const struct format *format;
    bool is_tile, is_doubled; /* the second for @2x */
    struct tile tile;
};

/* Reads and finishes the request for a file. The caller clears it, even after a failure. */
bool files_read_request(struct request *request, const struct policy *policy,
                        const struct target *target, struct args *args, struct error *error);

/* All that decides its bytes. `renderer` is the device's name. */
void files_add_to_key(const struct request *request, const char *renderer, struct key_draft *key);

/* A request's whole window, before any survey. */
static inline struct file file_of(const struct request *request) {
    return (struct file){request, request->placement.window, request->data.ranges};
}

struct facts file_facts(const struct file *file);

static inline size_t cut_strips(const struct cut *cut) {
    return (size_t)((cut->rows + cut->strip_rows - 1) / cut->strip_rows);
}

/* One step of it. */
bool file_make_strip(const struct file *file, const struct cut *cut, size_t strip,
                     struct worker *worker, struct piece *piece, struct error *error);

/* Takes the strips in order, with `so_far` zeroed at first. The trailer goes after the last. */
bool file_join(const struct file *file, bool last, struct checksum *so_far, struct piece *piece,
               struct error *error);
