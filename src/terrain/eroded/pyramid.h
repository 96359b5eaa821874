/* Builds any part of any level of the drainage pyramid, from the root down.
 *
 * A pyramid belongs to one thread. Its levels are in the scratch, and last as long as that. */
#pragma once

#include "terrain/eroded/landform.h"

enum { PYRAMID_DEPTH_MAX = 40 };

/* The cells that each level works on, from `depth` up to where the chain starts. */
struct chain {
    int first, depth;
    enum detail detail;
    const struct anchor_kind *anchors; /* of the one that it starts at, unless that is the root */
    struct cells wanted, start, extents[PYRAMID_DEPTH_MAX];
};

/* Set the first three, and leave the rest zero. */
struct pyramid {
    const struct landform *landform;
    const struct workspace *workspace;
    bool is_large;      /* it builds one block of a window that has several */
    struct chain built; /* last */
    struct level levels[PYRAMID_DEPTH_MAX];
};

/* Sets `level` to one in which at least `wanted` are right.
 * It costs nothing if they were built on the way to the last. False for lack of memory, or if a
 * memo was put off. */
bool pyramid_level(struct pyramid *pyramid, int depth, struct cells wanted, enum detail detail,
                   struct level *level);

/* How many cells that works through, at most. */
double pyramid_work(const struct erosion *erosion, int depth, struct cells wanted,
                    enum detail detail, bool is_large);
