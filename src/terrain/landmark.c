#include "terrain/landmark.h"

#include <stdlib.h>

#include "base/samples.h"
#include "terrain/layers.h"
#include "terrain/random.h"

enum {
    FIRST_SIDE = 128,  /* samples across the first look */
    CLOSER_STEPS = 32, /* and between them, across each closer one */
    CLOSER = 4,        /* times finer than the last */
    SQUARES = 4, /* of `extent`, each 8 times wider, to try in a world that has no landscapes */
    TRIES = 4,   /* samples of the first look to try in one that has */
    FEWEST_GOOD = 40, /* that `nth` draws from */
};

struct quest {
    const struct world *world;
    const struct landmark_kind *kind;
    int nth;
    const struct workspace *workspace;
    double side; /* of the square that is searched */
};

struct candidate {
    struct position position;
    double score;
    double top; /* the highest ground seen on the way */
};

static bool has_landscapes(const struct world *world) {
    return layers_of(world->algorithm) & LAYER_BIT(LAYER_LANDSCAPE);
}

static unsigned layers_for(const struct world *world, const struct landmark_kind *kind) {
    return LAYER_BIT(LAYER_ELEVATION) | kind->needs | (has_landscapes(world) ? kind->likes : 0);
}

/* Small lakes appear late, and an estuary moves a mouth a long way. */
static int wideness(const struct landmark_kind *kind) {
    return kind->needs & LAYER_BIT(LAYER_WATER) ? 2 : 1;
}

/* Scores a window's samples, less a margin, row by row. NULL for lack of memory. */
static struct candidate *look(const struct quest *quest, const struct window *window, double top,
                              size_t *count) {
    struct scratch *scratch = quest->workspace->scratch;
    struct field field = {*window, layers_for(quest->world, quest->kind), .flat_inland = true};
    if (!layers_fill(quest->world, &field, quest->workspace))
        return NULL;
    struct bounds seen =
        SIMD(samples_bounds, field.samples[LAYER_ELEVATION], window_samples(window));
    struct prospect prospect = {quest->world, quest->kind, &field, .top = MAX(top, seen.highest)};
    struct candidate *candidates = SCRATCH_ARRAY(scratch, struct candidate, window_samples(window));
    *count = 0;
    for (int j = LANDMARK_RADIUS; j < window->height - LANDMARK_RADIUS; j++) {
        for (int i = LANDMARK_RADIUS; i < window->width - LANDMARK_RADIUS; i++) {
            prospect.at = (ptrdiff_t)j * window->width + i;
            candidates[(*count)++] = (struct candidate){{window_x(window, i), window_y(window, j)},
                                                        quest->kind->score(&prospect),
                                                        prospect.top};
        }
    }
    return candidates;
}

static struct candidate best_of(const struct candidate *candidates, size_t count) {
    const struct candidate *best = candidates;
    for (const struct candidate *next = candidates; next < candidates + count; next++)
        best = next->score > best->score ? next : best;
    return *best;
}

/* The best first, and then from the north-west. */
static int compare_candidates(const void *one, const void *other) {
    const struct candidate *a = one, *b = other;
    double order = a->score != b->score             ? b->score - a->score
                   : a->position.y != b->position.y ? a->position.y - b->position.y
                                                    : a->position.x - b->position.x;
    return (order > 0) - (order < 0);
}

/* Puts the best first, and the other good ones after it in a random order. Returns how many. */
static size_t shuffle_good(const struct quest *quest, struct candidate *candidates, size_t count) {
    size_t real = 0;
    qsort(candidates, count, sizeof *candidates, compare_candidates);
    while (real < count && candidates[real].score > 0)
        real++;
    size_t good = MAX((size_t)(quest->kind->good * (double)real),
                      real > 1 ? MIN(real, FEWEST_GOOD) : FEWEST_GOOD);
    for (size_t i = good - 1; i > 1; i--) {
        struct candidate *other =
                             &candidates[1 + random_branch(quest->world->seed, (int64_t)i) % i],
                         held = *other;
        *other = candidates[i];
        candidates[i] = held;
    }
    return good;
}

static double last_spacing(const struct quest *quest) {
    /* The very flattest spot of a plain would be a river's bed. */
    return quest->kind->closest == 0
               ? MIN(quest->side / 1024, has_landscapes(quest->world) ? 250 : INFINITY)
               : MAX(quest->kind->closest * landmark_fine_spacing(quest->world),
                     WINDOW_MIN_SPACING);
}

static bool close_in(const struct quest *quest, double spacing, struct candidate *best) {
    int side = wideness(quest->kind) * CLOSER_STEPS + 1;
    size_t mark = quest->workspace->scratch->used, count;
    while ((spacing /= CLOSER) >= last_spacing(quest)) {
        struct window window =
            window_around(best->position.x, best->position.y, spacing, side, side);
        const struct candidate *candidates = look(quest, &window, best->top, &count);
        if (!candidates)
            return false;
        *best = best_of(candidates, count);
        scratch_rewind(quest->workspace->scratch, mark);
    }
    return true;
}

/* Any but the first starts somewhere within its sample, so that no two are quite the same. */
static bool search(const struct quest *quest, struct candidate *best) {
    int first = wideness(quest->kind) * FIRST_SIDE,
        tries = has_landscapes(quest->world) ? TRIES : 1;
    double spacing = quest->side / first;
    struct window window = window_at(spacing / 2, spacing / 2, spacing, first, first);
    size_t count;
    struct candidate *candidates = look(quest, &window, best->top, &count);
    if (!candidates)
        return false;
    size_t good = shuffle_good(quest, candidates, count);
    for (int try = 0; try < tries && best->score < 0; try++) {
        int turn = quest->nth - 1 + try * (int)(good / TRIES + 1);
        uint64_t luck = random_branch(quest->world->seed, -quest->nth);
        *best = candidates[(size_t)turn % good];
        best->position.x += turn > 0 ? spacing * (random_fraction(luck, 0) - 0.5) : 0;
        best->position.y += turn > 0 ? spacing * (random_fraction(luck, 1) - 0.5) : 0;
        if (!close_in(quest, spacing, best))
            return false;
    }
    return true;
}

/* A region with no coast of its own has one beyond its edges. */
static int squares_for(const struct quest *quest) {
    return !has_landscapes(quest->world)                  ? SQUARES
           : quest->kind == landmark_kind(LANDMARK_COAST) ? 2
                                                          : 1;
}

/* The memo is the last candidate, even if that is no such place. */
static struct blob *search_ever_wider(const void *context) {
    struct quest quest = *(const struct quest *)context;
    struct candidate best = {.score = -1};
    size_t mark = quest.workspace->scratch->used;
    for (int square = 0; square < squares_for(&quest) && best.score < 0; square++) {
        quest.side = ldexp(quest.world->extent, 3 * square);
        if (!search(&quest, &best))
            return NULL;
        scratch_rewind(quest.workspace->scratch, mark);
    }
    struct blob *memo = NULL;
    blob_append(&memo, &best, sizeof best);
    return memo;
}

bool landmark_find(const struct world *world, enum landmark landmark, int nth,
                   const struct workspace *workspace, struct position *found, struct error *error) {
    const struct landmark_kind *kind = landmark_kind(landmark);
    if (!landmark_suits(landmark, world->algorithm))
        return error_invalid(error, "center",
                             "%s has no rivers, lakes or landscapes, so no %s; use an eroded "
                             "algorithm, such as continents",
                             world->algorithm->name, kind->name);
    struct key key = KEY_WITHIN(&world->key, "landmark", landmark, nth);
    struct blob *memo = memo_get(workspace->memos, &key, MEMO_SLOW, search_ever_wider,
                                 &(struct quest){world, kind, nth, workspace});
    if (!memo)
        return error_no_memory(error);
    struct candidate best = *(const struct candidate *)memo->bytes;
    blob_release(memo);
    *found = best.position;
    if (best.score >= 0)
        return true;
    if (kind->remedy)
        return error_invalid(error, "center",
                             "found no %s in this world; give center as X,Y, or %s", kind->name,
                             kind->remedy);
    return error_invalid(
        error, "center", "this world has no %s near its origin; give center as X,Y, or change %s",
        landmark == LANDMARK_COAST ? "coast" : "dry land",
        world->algorithm->fixed_coast ? "land or the seed" : "min_elevation and max_elevation");
}

double landmark_cost(const struct world *world, enum landmark landmark) {
    struct window window = window_at(0, 0, landmark_fine_spacing(world), FIRST_SIDE, FIRST_SIDE);
    struct cost cost =
        world->algorithm->cost(world, &window, layers_for(world, landmark_kind(landmark)));
    return 8 * (has_landscapes(world) ? TRIES : 1) * cost.fill + cost.setup + 0.01;
}
