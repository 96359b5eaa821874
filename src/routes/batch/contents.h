/* What a batch holds. Each entry is a request, and makes one file or a grid of them.
 *
 * Contents start zeroed, own all that they point to, and are read-only once read.
 */
#pragma once

#include "routes/batch/names.h"

struct batch_file {
    struct file_name name;
    char path[96];   /* without a query */
    int column, row; /* in samples, from the start of the entry's window */
    int width, height;
    struct cut cut;
    size_t first_strip; /* among those of all the files */
};

struct contents {
    struct request *requests;
    size_t request_count;
    struct batch_file *files;
    size_t file_count, strip_count;
    double seconds, setup; /* estimated, as in struct plan */
};

/* It borrows its JSON. */
struct listing {
    json_t *defaults, *entries;  /* an object or NULL, and a list of objects */
    const struct format *format; /* of the archive */
    bool is_users;               /* so it has a batch's limits, and messages name its entries */
};

/* Refuses them all for any one entry. The caller clears it, even after a failure. */
bool contents_read(struct contents *contents, const struct listing *listing,
                   const struct policy *policy, struct error *error);
void contents_clear(struct contents *contents);
