/* A piece: what one part of a job has made so far.
 *
 * A part may take many steps, so that no worker is kept for long. Its make() does one step, and
 * says whether it is to be called again, on any worker, with the same piece. A step is short, a few
 * tens of milliseconds at most, unless it has asked to be long. One that fails because a memo was
 * put off is run again as a long one, so it must move `step` on only once it has succeeded.
 *
 * A piece starts zeroed, and belongs to the worker that has its step.
 */
#pragma once

#include "base/blob.h"
#include "base/samples.h"
#include "base/util.h"
#include "encode/layout.h"

enum stage { STAGE_TERRAIN, STAGE_RENDER, STAGE_ENCODE, STAGE_COUNT };

static const char *const stage_names[STAGE_COUNT] = {"terrain", "render", "encode"};

struct piece {
    struct blob *bytes;
    struct checksum checksum;
    struct bounds bounds[BANDS_MAX];

    size_t step;            /* make()'s own count of how far it has got */
    struct blob *drafts[4]; /* what it keeps between steps, which goes when it is finished */
    bool unfinished;        /* make() is to be called again */
    bool is_long;           /* this step may take long */
    bool wants_long;        /* and the next */
    size_t memory_wanted;
    struct charge memory;

    size_t samples; /* how many were computed */
    double seconds[STAGE_COUNT];
};

/* These ask for something before a step. If it is not granted yet, make() returns true at once, and
 * is called again when it is. */

static inline bool piece_may_take_long(struct piece *piece) {
    piece->unfinished = piece->wants_long = !piece->is_long;
    return piece->is_long;
}

/* Memory beyond a worker's own and the plan's, until the part is finished. */
static inline bool piece_may_use(struct piece *piece, size_t bytes) {
    piece->memory_wanted = bytes;
    piece->unfinished = piece->memory.bytes < bytes;
    return !piece->unfinished;
}

static inline void piece_drop_drafts(struct piece *piece) {
    for (size_t i = 0; i < COUNT(piece->drafts); i++) {
        blob_release(piece->drafts[i]);
        piece->drafts[i] = NULL;
    }
}
