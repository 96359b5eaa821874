#include "terrain/eroded/surfaces.h"

#include "terrain/eroded/water.h"

/* Samples along a memo's side. It has at most twice as many cells. */
enum { SIDE = 224, SIDE_TICKS = SIDE * WINDOW_TICKS };

void surfaces_read(const struct ground_reading *ground, const struct window *window,
                   struct surfaces surfaces) {
    if (surfaces.depths) {
        struct waters waters = waters_of(ground);
        ground_crop(ground, SIMD(water_depths, &waters), window, surfaces.depths);
    }
    ground_crop(ground, ground_overlaid(ground), window, surfaces.heights);
}

struct patch {
    const struct landform *landform;
    const struct workspace *workspace;
    struct window window;
};

static struct surfaces surfaces_in(struct blob *memo) {
    float *samples = (float *)memo->bytes;
    return (struct surfaces){samples, samples + SIDE * SIDE};
}

static struct blob *make_patch(const void *context) {
    const struct patch *patch = context;
    size_t mark = patch->workspace->scratch->used;
    struct pyramid pyramid = {patch->landform, patch->workspace, .is_large = true};
    struct ground_reading ground;
    struct blob *memo = NULL;
    if (ground_read(&ground, &pyramid, &patch->window, 0, DETAIL_GROUND) &&
        blob_extend(&memo, 2 * sizeof(float) * SIDE * SIDE))
        surfaces_read(&ground, &patch->window, surfaces_in(memo));
    scratch_rewind(patch->workspace->scratch, mark);
    return memo;
}

/* Samples from the start of the patch that holds some ticks. */
static int within_patch(int64_t ticks) {
    return (int)((ticks % SIDE_TICKS + SIDE_TICKS) % SIDE_TICKS / WINDOW_TICKS);
}

/* The patch starts at a column and a row of the window, which may be before its first. */
static void copy_patch(struct surfaces from, int column, int row, const struct window *window,
                       struct surfaces to) {
    int west = MAX(column, 0), east = MIN(column + SIDE, window->width);
    for (ptrdiff_t j = MAX(row, 0); j < MIN(row + SIDE, window->height); j++) {
        ptrdiff_t source = (j - row) * SIDE + west - column, target = j * window->width + west;
        size_t size = sizeof(float) * (size_t)(east - west);
        memcpy(to.heights + target, from.heights + source, size);
        if (to.depths)
            memcpy(to.depths + target, from.depths + source, size);
    }
}

bool surfaces_recall(const struct landform *landform, const struct window *window,
                     const struct workspace *workspace, struct surfaces surfaces) {
    int64_t spacing;
    memcpy(&spacing, &window->spacing, sizeof spacing);
    for (int row = -within_patch(window->y_ticks); row < window->height; row += SIDE) {
        for (int column = -within_patch(window->x_ticks); column < window->width; column += SIDE) {
            struct patch patch = {landform, workspace,
                                  window_part(window, column, row, SIDE, SIDE)};
            struct key key = KEY_WITHIN(&landform->world->key, "surfaces", spacing,
                                        patch.window.x_ticks, patch.window.y_ticks);
            struct blob *memo = memo_get(workspace->memos, &key, MEMO_SLOW, make_patch, &patch);
            if (!memo)
                return false;
            copy_patch(surfaces_in(memo), column, row, window, surfaces);
            blob_release(memo);
        }
    }
    return true;
}
