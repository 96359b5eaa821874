/* The part needed of each ancestor shrinks to some 60 cells a side, and most of the work is then in
 * those small parts. Neighbouring tiles need nearly the same ones. So the first ancestor that is
 * small enough comes from an anchor: a memo of a larger, aligned part of its level. A deep anchor
 * starts from a smaller one some levels up, which its neighbours share. */
#include "terrain/eroded/pyramid.h"

#include <assert.h>

#include "terrain/eroded/refine.h"
#include "terrain/eroded/root.h"

struct anchor_kind {
    int stride, overlap; /* any part no larger than the overlap lies within one anchor */
    int rise; /* a large window takes them at least so many levels up, where a few serve it all */
    enum detail detail;
    size_t arrays;
    const struct anchor_kind *above; /* what one starts from if it is deep; NULL for the root */
};

static const struct anchor_kind upper_anchors = {32, 66, 4, DETAIL_PARENT, KEPT_ARRAYS};
static const struct anchor_kind ground_anchors = {
    64, 80, 7, DETAIL_PARENT, KEPT_ARRAYS, &upper_anchors};
/* Tallies have a far wider halo, so their parts shrink only to some 130 cells. */
static const struct anchor_kind flow_anchors = {64, 160, 5, DETAIL_PARENT | DETAIL_FLOW,
                                                LEVEL_ARRAYS};

/* An upper anchor that is nearer to the root than this costs more than it saves. */
enum { LEAST_UPPER_DEPTH = 5 };

static const struct anchor_kind *anchor_kind(enum detail detail) {
    return detail & DETAIL_FLOW ? &flow_anchors : &ground_anchors;
}

struct anchor {
    const struct landform *landform;
    const struct workspace *workspace;
    const struct anchor_kind *kind;
    int depth;
    struct cells cells;
};

static bool fits_anchor(struct cells cells, const struct anchor_kind *kind) {
    return MAX(cells.width, cells.height) <= kind->overlap;
}

/* The one that a chain starts from. */
static struct anchor anchor_of(const struct chain *chain) {
    const struct anchor_kind *kind = chain->anchors;
    int side = kind->stride + kind->overlap;
    return (struct anchor){.kind = kind,
                           .depth = chain->first,
                           .cells = {chain->start.x & -(int64_t)kind->stride,
                                     chain->start.y & -(int64_t)kind->stride, side, side}};
}

static int deepest_anchor(int depth, enum detail detail, bool is_large) {
    if (is_large)
        return depth - anchor_kind(detail)->rise;
    /* An anchor is a parent, and has counted its tallies once more than the ground's own level. */
    return detail == DETAIL_FLOW ? depth - 1 : depth;
}

static enum detail detail_at(const struct chain *chain, int depth) {
    return depth < chain->depth ? chain->detail | DETAIL_PARENT : chain->detail;
}

/* It starts at an anchor no deeper than `deepest`, or else at the root. */
static struct chain plan_chain(const struct erosion *erosion, int depth, struct cells wanted,
                               enum detail detail, const struct anchor_kind *anchors, int deepest) {
    assert(depth >= 0 && depth < PYRAMID_DEPTH_MAX);
    struct chain chain = {depth, depth, detail, anchors, wanted, wanted};
    for (; chain.first > 0 && !(chain.first <= deepest && fits_anchor(chain.start, anchors));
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
static void descend_to(struct pyramid *pyramid, size_t arrays, const struct level *last) {
    const struct chain *chain = &pyramid->built;
    struct scratch *scratch = pyramid->workspace->scratch;
    for (int depth = chain->first + 1; depth <= chain->depth; depth++) {
        struct level *kept = &pyramid->levels[depth];
        *kept = depth < chain->depth
                    ? level_in_scratch(step_parent_cells(chain->extents[depth + 1]), scratch)
                    : *last;
        size_t mark = scratch->used;
        struct level whole = refine_level(&pyramid->landform->erosion, depth, kept - 1,
                                          chain->detail, chain->extents[depth], scratch);
        level_copy(&whole, kept->cells, arrays, kept);
        scratch_rewind(scratch, mark);
    }
}

static bool start_at_root(struct pyramid *pyramid) {
    struct level *root = &pyramid->levels[0];
    *root = level_in_scratch(pyramid->built.start, pyramid->workspace->scratch);
    root->arrays[TALLY] = root->arrays[AREA]; /* which is true there */
    return root_fill(pyramid->landform, pyramid->workspace, root);
}

static struct chain chain_to(const struct erosion *erosion, const struct anchor *anchor) {
    const struct anchor_kind *above = anchor->kind->above;
    int deepest = above ? anchor->depth - above->rise : 0;
    return plan_chain(erosion, anchor->depth, anchor->cells, anchor->kind->detail, above,
                      deepest < LEAST_UPPER_DEPTH ? 0 : deepest);
}

static struct chain chain_for(const struct erosion *erosion, int depth, struct cells wanted,
                              enum detail detail, bool is_large) {
    return plan_chain(erosion, depth, wanted, detail, anchor_kind(detail),
                      deepest_anchor(depth, detail, is_large));
}

static bool start(struct pyramid *pyramid);

static struct blob *make_anchor(const void *context) {
    const struct anchor *anchor = context;
    struct scratch *scratch = anchor->workspace->scratch;
    size_t mark = scratch->used, arrays = anchor->kind->arrays;
    struct pyramid pyramid = {anchor->landform, anchor->workspace,
                              .built = chain_to(&anchor->landform->erosion, anchor)};
    struct blob *memo = NULL;
    if (start(&pyramid) &&
        blob_extend(&memo, sizeof(float) * arrays * cells_count(anchor->cells))) {
        struct level kept = level_in_memory(anchor->cells, arrays, (float *)memo->bytes);
        descend_to(&pyramid, arrays, &kept);
    }
    scratch_rewind(scratch, mark);
    return memo;
}

static bool start_at_anchor(struct pyramid *pyramid) {
    const struct landform *landform = pyramid->landform;
    struct anchor anchor = anchor_of(&pyramid->built);
    anchor.landform = landform;
    anchor.workspace = pyramid->workspace;
    struct key key =
        KEY_WITHIN(&landform->world->key, "anchor", landform->root_side, anchor.kind->stride,
                   anchor.kind->detail, anchor.depth, anchor.cells.x, anchor.cells.y);
    struct blob *memo = memo_get(anchor.workspace->memos, &key, MEMO_QUICK, make_anchor, &anchor);
    if (!memo)
        return false;
    struct level kept = level_in_memory(anchor.cells, anchor.kind->arrays, (float *)memo->bytes);
    struct level *first = &pyramid->levels[anchor.depth];
    *first = level_in_scratch(pyramid->built.start, anchor.workspace->scratch);
    level_copy(&kept, first->cells, anchor.kind->arrays, first);
    if (anchor.kind->arrays <= TALLY)
        first->arrays[TALLY] = first->arrays[AREA];
    blob_release(memo);
    return true;
}

static bool start(struct pyramid *pyramid) {
    return pyramid->built.first > 0 ? start_at_anchor(pyramid) : start_at_root(pyramid);
}

/* Every level of a chain but the last is finished in full, as far as its child reads it. */
static bool passed_through(const struct chain *chain, int depth, struct cells wanted,
                           enum detail detail) {
    if (depth < chain->first || depth > chain->depth || detail & ~detail_at(chain, depth))
        return false;
    struct cells held =
        depth < chain->depth ? step_parent_cells(chain->extents[depth + 1]) : chain->wanted;
    return cells_hold(held, wanted);
}

bool pyramid_level(struct pyramid *pyramid, int depth, struct cells wanted, enum detail detail,
                   struct level *level) {
    if (!passed_through(&pyramid->built, depth, wanted, detail)) {
        pyramid->built =
            chain_for(&pyramid->landform->erosion, depth, wanted, detail, pyramid->is_large);
        if (!start(pyramid))
            return false;
        descend(pyramid);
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
    struct chain chain = chain_for(erosion, depth, wanted, detail, is_large);
    double cells = chain_work(&chain);
    while (chain.first > 0) {
        struct anchor anchor = anchor_of(&chain);
        chain = chain_to(erosion, &anchor);
        cells += chain_work(&chain);
    }
    return cells;
}
