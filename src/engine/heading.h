/* What is known of a result by the time of its first byte, beyond what its plan says. Plain values.
 */
#pragma once

#include "base/window.h"
#include "engine/piece.h"

/* What the samples of a result stand for. It is stored with them. */
struct facts {
    int bands; /* 0 for a result that is not samples */
    struct window window;
    struct interval ranges[BANDS_MAX];
};

enum origin { ORIGIN_MADE, ORIGIN_MEMORY, ORIGIN_DISK, ORIGIN_COUNT };

static const char *const origin_names[ORIGIN_COUNT] = {"miss", "hit", "disk"};

struct heading {
    int64_t size;
    struct facts facts;
    enum origin origin;
    bool whole;                  /* the first slice is all of it, whatever span was wanted */
    double seconds[STAGE_COUNT]; /* spent so far */
};
