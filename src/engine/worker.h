/* What one worker thread works with, and what it hands back from one part of a job. */
#pragma once

#include "base/blob.h"
#include "base/samples.h"
#include "encode/layout.h"
#include "render/renderer.h"
#include "terrain/algorithm.h"

enum stage { STAGE_TERRAIN, STAGE_RENDER, STAGE_ENCODE, STAGE_COUNT };

static const char *const stage_names[STAGE_COUNT] = {"terrain", "render", "encode"};

/* Belongs to its thread. The scratch is emptied after every part. */
struct worker {
    struct workspace workspace;
    struct renderer *renderer; /* NULL when there is no device */
};

typedef bool worker_task(struct worker *worker, struct error *error);

/* Starts zeroed. Its holder owns `bytes`. */
struct piece {
    struct blob *bytes;
    struct checksum checksum;
    struct bounds bounds[BANDS_MAX];
    size_t samples; /* how many were computed */
    double seconds[STAGE_COUNT];
};
