/* The part needed of each ancestor shrinks to some 60 cells a side, and most of the work is then in
 * those small parts. Neighbouring tiles need nearly the same ones. So the first ancestor that is
 * small enough comes from an anchor: a memo of a larger, aligned part of its level. */
#include "terrain/eroded/pyramid.h"

#include <assert.h>

#include "terrain/eroded/refine.h"
#include "terrain/eroded/root.h"

enum {
    ANCHOR_STRIDE = 64,
    ANCHOR_OVERLAP = 80, /* so any part this small lies within one anchor */
    /* A large window takes its anchors at least this many levels up, where a few serve all of it.
     * Otherwise it would fill the memo store with ones that it never needs again. */
    LARGE_ANCHOR_RISE = 7,
};

struct anchor {
    const struct landform *landform;
    const struct workspace *workspace;
    int depth;
    struct cells cells;
};

static bool fits_anchor(struct cells cells) {
    return cells.width <= ANCHOR_OVERLAP && cells.height <= ANCHOR_OVERLAP;
}

static struct cells anchor_for(struct cells cells) {
    return (struct cells){cells.x & -(int64_t)ANCHOR_STRIDE, cells.y & -(int64_t)ANCHOR_STRIDE,
                          ANCHOR_STRIDE + ANCHOR_OVERLAP, ANCHOR_STRIDE + ANCHOR_OVERLAP};
}

/* Anchors hold no tallies. */
static int deepest_anchor(int depth, enum detail detail, bool is_large) {
    return detail & DETAIL_FLOW ? 0 : is_large ? depth - LARGE_ANCHOR_RISE : depth;
}

static enum detail detail_at(const struct chain *chain, int depth) {
    return depth < chain->depth ? chain->detail | DETAIL_PARENT : chain->detail;
}

/* It starts at an anchor no deeper than `deepest`, or else at the root. */
static struct chain plan_chain(const struct erosion *erosion, int depth, struct cells wanted,
                               enum detail detail, int deepest) {
    assert(depth >= 0 && depth < PYRAMID_DEPTH_MAX);
    struct chain chain = {depth, depth, detail, wanted};
    for (; chain.first > 0 && !(chain.first <= deepest && fits_anchor(chain.start));
         chain.first--) {
        chain.extents[chain.first] =
            refine_extent(erosion, chain.first, chain.start, detail_at(&chain, chain.first));
        chain.start = step_parent_cells(chain.extents[chain.first]);
    }
    return chain;
}

/* Refines the level at the chain's start to its end. */
static void descend(struct pyramid *pyramid) {
    const struct chain *chain = &pyramid->built;
    struct scratch *scratch = pyramid->workspace->scratch;
    for (int depth = chain->first + 1; depth <= chain->depth; depth++)
        pyramid->levels[depth] =
            refine_level(&pyramid->landform->erosion, depth, &pyramid->levels[depth - 1],
                         detail_at(chain, depth), chain->extents[depth], scratch);
}

/* The same, keeping only what the next level reads of each, so that the work stays in the cache. */
static void descend_to(struct pyramid *pyramid, const struct level *last) {
    const struct chain *chain = &pyramid->built;
    struct scratch *scratch = pyramid->workspace->scratch;
    for (int depth = chain->first + 1; depth <= chain->depth; depth++) {
        struct level *kept = &pyramid->levels[depth];
        *kept = depth < chain->depth
                    ? level_in_scratch(step_parent_cells(chain->extents[depth + 1]), scratch)
                    : *last;
        size_t mark = scratch->used;
        struct level whole = refine_level(&pyramid->landform->erosion, depth, kept - 1,
                                          DETAIL_PARENT, chain->extents[depth], scratch);
        level_copy(&whole, kept->cells, KEPT_ARRAYS, kept);
        scratch_rewind(scratch, mark);
    }
}

static struct blob *make_anchor(const void *context) {
    const struct anchor *anchor = context;
    struct scratch *scratch = anchor->workspace->scratch;
    size_t mark = scratch->used;
    struct pyramid pyramid = {anchor->landform, anchor->workspace,
                              .built = plan_chain(&anchor->landform->erosion, anchor->depth,
                                                  anchor->cells, DETAIL_PARENT, 0)};
    pyramid.levels[0] = level_in_scratch(pyramid.built.start, scratch);
    struct blob *memo = NULL;
    if (root_fill(anchor->landform, anchor->workspace, &pyramid.levels[0]) &&
        blob_extend(&memo, sizeof(float) * KEPT_ARRAYS * cells_count(anchor->cells))) {
        struct level kept = level_in_memory(anchor->cells, KEPT_ARRAYS, (float *)memo->bytes);
        descend_to(&pyramid, &kept);
    }
    scratch_rewind(scratch, mark);
    return memo;
}

static bool fill_from_anchor(const struct landform *landform, int depth,
                             const struct workspace *workspace, const struct level *level) {
    struct anchor anchor = {landform, workspace, depth, anchor_for(level->cells)};
    struct key key = KEY_WITHIN(&landform->world->key, "anchor", landform->root_side, depth,
                                anchor.cells.x, anchor.cells.y);
    struct blob *memo = memo_get(workspace->memos, &key, MEMO_QUICK, make_anchor, &anchor);
    if (!memo)
        return false;
    struct level kept = level_in_memory(anchor.cells, KEPT_ARRAYS, (float *)memo->bytes);
    level_copy(&kept, level->cells, KEPT_ARRAYS, level);
    blob_release(memo);
    return true;
}

static bool build(struct pyramid *pyramid) {
    const struct workspace *workspace = pyramid->workspace;
    int first = pyramid->built.first;
    struct level *start = &pyramid->levels[first];
    *start = level_in_scratch(pyramid->built.start, workspace->scratch);
    if (!(first > 0 ? fill_from_anchor(pyramid->landform, first, workspace, start)
                    : root_fill(pyramid->landform, workspace, start)))
        return false;
    start->arrays[TALLY] = start->arrays[AREA]; /* which is true at the root */
    descend(pyramid);
    return true;
}

/* Every level of a chain but the last is finished in full, as far as its child reads it. */
static bool passed_through(const struct chain *chain, int depth, struct cells wanted) {
    return depth >= chain->first && depth < chain->depth &&
           cells_count(cells_shared(step_parent_cells(chain->extents[depth + 1]), wanted)) ==
               cells_count(wanted);
}

bool pyramid_level(struct pyramid *pyramid, int depth, struct cells wanted, enum detail detail,
                   struct level *level) {
    if (detail & ~pyramid->built.detail & DETAIL_FLOW ||
        !passed_through(&pyramid->built, depth, wanted)) {
        pyramid->built = plan_chain(&pyramid->landform->erosion, depth, wanted, detail,
                                    deepest_anchor(depth, detail, pyramid->is_large));
        if (!build(pyramid))
            return false;
    }
    *level = pyramid->levels[depth];
    assert(level_holds(level, wanted));
    return true;
}

static double chain_work(const struct chain *chain) {
    double cells = (double)cells_count(chain->start);
    for (int depth = chain->first + 1; depth <= chain->depth; depth++)
        cells += (double)cells_count(chain->extents[depth]);
    return cells;
}

double pyramid_work(const struct erosion *erosion, int depth, struct cells wanted,
                    enum detail detail, bool is_large) {
    struct chain chain =
        plan_chain(erosion, depth, wanted, detail, deepest_anchor(depth, detail, is_large));
    if (chain.first == 0)
        return chain_work(&chain);
    struct chain above =
        plan_chain(erosion, chain.first, anchor_for(chain.start), DETAIL_PARENT, 0);
    return chain_work(&chain) + chain_work(&above);
}
